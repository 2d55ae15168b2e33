"""The wordings of dates, as verbose patterns that ignore case."""

# Absence notices and invoices come in other languages, so months are known in the common ones.
MONTH_NAMES = (
    "january jan januar janvier enero gennaio januari janeiro",
    "february feb februar février febrero febbraio februari fevereiro",
    "march mar märz mars marzo maart março",
    "april apr avril abril aprile",
    "may mai mayo maggio mei maio maj",
    "june jun juni juin junio giugno junho",
    "july jul juli juillet julio luglio julho",
    "august aug août agosto augustus augusti",
    "september sep sept septembre septiembre settembre setembro",
    "october oct oktober octobre octubre ottobre outubro",
    "november nov novembre noviembre novembro",
    "december dec dezember décembre diciembre dicembre dezembro",
)
MONTHS = {name: n for n, names in enumerate(MONTH_NAMES, 1) for name in names.split()}
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
COUNTING = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
NUMBERS = {word: n for n, word in enumerate(COUNTING.split(), 1)} | {
    "a": 1, "an": 1, "the": 1, "first": 1, "fifteen": 15, "twenty": 20, "thirty": 30, "sixty": 60,
    "ninety": 90,
}  # fmt: skip
FRACTIONS = frozenset(
    {"1/2", "1/3", "2/3", "1/4", "3/4", "1/8", "3/8", "5/8", "7/8", "1/1", "24/7"}
)

# What someone typing into a date field means, where that differs from mail.
TYPED = {
    "tod": "today", "tom": "tomorrow", "next week": "next monday", "weekend": "saturday",
    "this weekend": "saturday", "next month": "1st of next month",
}  # fmt: skip
TYPED_UNITS = {"d": "days", "w": "weeks", "m": "months"}

_MONTH = rf"(?P<month>{'|'.join(sorted(MONTHS, key=len, reverse=True))})(?![^\W\d])"
_YEAR = r"(?:\.?(?:,?\s+|\s+de\s+|-)(?P<year>(?:19|20)\d\d|(?<=[a-z]-)\d\d))?"
_ORDINAL = r"(?:st|nd|rd|th)"
_COUNT = rf"(?:\d{{1,3}}|{'|'.join(NUMBERS)})"
_END_OF = r"(?:end|close)[\s-]of[\s-](?:the\s)?"
_LEAD = r"(?:(?<=\bby\s)|(?<=\bon\s)|(?<=\buntil\s)|(?<=\bbefore\s)|(?<=\bthis\s)|(?<=\bnext\s))"

WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
# What may stand between two parts of one date, as in "Friday at noon".
JOINER = r"""
    [,(.-]?\s?(?:on|of|at|by|the|around|before|on\sthe|morning|afternoon|evening|night
        |[ecmp][sd]?t|gmt|bst|ces?t|\w+\stime)?\s?[,(]?(?:on)?
"""
INTRODUCED = r"\b(?:by|on|due|before|until|till|than|dated?|from|\w+day),?:?\s$"

ISO = r"((?:19|20)\d\d)[-/.](\d\d?)[-/.](\d\d?)(?:T[\d:]+)?"
NUMERIC = r"""
    (?<![\w/.$£€#-]) (?P<a>\d\d?)
    (?P<mark> / | [.-](?=\d\d?[.-](?:19|20)\d\d\b) | \.(?=\d\d\.(?:\s|$|2\d\b)) )
    (?P<b>\d\d?) (?:(?P=mark)(?P<year>(?:19|20)?\d\d))? (?![\w/%"]|[.,]\d)
"""
MONTH_THEN_DAY = rf"""
    {_MONTH}\.?\s?(?:the\s)?(?P<day>\d\d?){_ORDINAL}? (?![:%]\d|[.,]\d{{3}}\b) {_YEAR}
"""
# "June 1-19" is read as its last day.
END_OF_RANGE = rf"""
    {_MONTH}\.?\s\d\d?{_ORDINAL}? (?:\s?[-–]\s?|\s(?:to|through|thru)\s(?:the\s)?)
    (?P<day>\d\d?){_ORDINAL}? (?![:.]\d|\s?[ap]m|\s\w+\s\d{{4}}) {_YEAR}
"""
MONTH_START = (
    rf"(?:until|till|(?:back|return|returning)\sin)\s{_MONTH}(?!\.?\s?(?:the\s)?\d\d?(?!\d))"
)
DAY_THEN_MONTH = rf"""
    (?<![:.$£€]) (?:the\s)? (?P<day>\d\d?|first(?=\sof)) (?:{_ORDINAL}|\.|er)? [\s-]? (?:of\s|de\s)?
    (?!(?-i:may)\s(?:be|have|not|need|also|well)\b) {_MONTH}
    (?!\.?\s\d\d?\b(?![:.]\d|\s?[ap]m)) {_YEAR}
"""
# "The 3rd" is a date unless a noun follows it, as in "the 3rd floor".
DAY_OF_MONTH = rf"""
    (?: (?P<weekday>(?<=day\s)|(?<=\b(?:mon|tue|wed|thu|fri)\s)) (?:the\s)? | the\s | {_LEAD} )
    (?P<day>\d\d?){_ORDINAL}
    (?P<next>\sof\snext\smonth)?
    (?(weekday)|(?=\s*(?:[^\w\s]|$|(?:at|and|or|so|if|to|as|for|by|in|is|please|pls|works?|ok|would
        |will|okay
        |but|when|with|of\s(?:the|this)\smonth|latest|then|instead|because|i|we|you|after|before
        |how|what|which|whether|who|the|on|without|suits?|otherwise|confirm|thanks)\b)))
    (?!-\w)
"""
NAMED_WEEKDAY = rf"""
    (?:(?P<which>this\spast|this\scoming|this|next|last|a\sweek\son)\s)?
    (?P<weekday> (?!sat\b|sun\b){WEEKDAY} | {_LEAD}(?:sat|sun) | (?-i:Sat|Sun)(?=\.?,?\s\d)
        | sat(?=\s*[.,!?]?$|\s(?:first|morning|afternoon|night|am|pm)\b) )
    (?P<week>\sweek|\safter\snext)?
"""
TODAY = r"to-?day|toni(?:ght|te)|this\s(?:morning|afternoon|aft|arvo|evening|[ap]\.?m)"
TOMORROW = r"tomm?orr?ow|tmrw?|tomoz|2morrow"
DAY_AFTER_TOMORROW = r"(?:the\s)?day\safter\stomorrow"
YESTERDAY = r"yesterday|last\snight"
PERIOD = rf"""
    (?: (?:with)?in | inside(?:\sof)? | allow(?:\s(?:us|me))? | give\s(?:us|me) | takes?
      | (?:for|over)(?=\sthe\snext|\sanother) | (?:away|out|off|office|leave|vacation|holiday)\sfor
      | (?:have|need|is|are)(?=\s\S+\s(?:\w+\s)?days) | terms(?:\sare|\sof|:)?
      | (?={_COUNT}\s\w+\sfrom\s(?:today|now|tomorrow|{WEEKDAY}|(?:the\s)?(?:invoice|date))) )
    \s?(?:(?:the\snext|about|around|up\sto|another|roughly|approximately)\s)?
    (?:{_COUNT}\s?(?:-|–|to|or)\s?)?
    (?P<count> \d{{1,3}} | (?!the\s(?!hour)){_COUNT} ) (?:\s\(\d+\))? [\s-]?
    (?:(?P<working>business|working)\s|calendar\s)?
    (?P<unit>days?|weeks?|fortnight|months?|hours?|hrs?|minutes|mins?) (?!\sor\s(?:two|so))
"""
TERMS = r"""
    (?:net[\s-]?|(?=\d{1,3}[\s-]days?\s(?:net|terms|payment)))
    (?P<count>\d{1,3}) (?![.,]?\d|\s?%) (?:[\s-]days?)?
"""
WEEK = rf"""
    (?:{_END_OF})?(?:this(?:\scoming)?|next|last(?!\sweek\sof))\s(?:weekend|week|wk)
    | {_END_OF}(?:work\s?)?week | eow | (?:the\s)?week\safter\snext
    | (?:over|at|on|during|before|by|till|until)\s(?:the\s)?weekend
    | (?:later\sin|within|during)\sthe\sweek | (?:the\s)?week(?:'s\send|\sis\sout)
"""
WEEK_OF = r"\b(?:week\s(?:of|commencing|beginning|starting)|w/c)\s$"
MONTH_END = rf"""
    {_END_OF}(?:(?:this\s|next\s)?month|{_MONTH}{_YEAR}) | month(?:'s)?[\s-]end | eom | this\smonth
"""
QUARTER_END = rf"""
    {_END_OF}(?:(?:this\s)?quarter|q(?P<quarter>[1-4])) | {_LEAD}quarter[\s-]end | eoq
"""
YEAR_END = rf"{_END_OF}(?:this\s)?year | {_LEAD}year[\s-]end | eoy"
NEXT_MORNING = rf"""
    (?:first\sthing\s)?in\sthe\s(?:morning|a\.?m) | (?<!the\s)first\sthing | overnight
    | {_LEAD}morning
"""
TIME_OF_DAY = rf"""
    eod | cob | eob | cop | {_END_OF}(?:(?:business|work|working)\s?)?(?:day|business|play)
    | noon | midday | midnight | lunch\s?time | (?:{_LEAD}|after\s|over\s)lunch | after\swork
    | \d\d?(?:[:.]\d\d)?\s?(?:[ap]\.?m|o'?clock) | \d\d?:\d\d
    | (?:(?<=\bby\s)|(?<=\bbefore\s))(?:1[0-2]|[1-9])(?=\s*(?:[.,!?](?!\d)|$))
"""


def month_number(name: str) -> int:
    return MONTHS.get(name.lower(), 0)


def number(said: str) -> int:
    return NUMBERS.get(said.lower()) or int(said)
