import pytest

from parsers import html
from parsers.hiding import may_hide


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("I wi<b>ll</b> <i>send</i>\n it&nbsp;&amp; more", "I will send it & more"),
        ("<div>One</div><div><br></div><div>Two<br>Three</div>", "One\n\nTwo\nThree"),
        ("<p>One</p><p>Two</p>", "One\n\nTwo"),
        ("<p class=MsoNormal>A<p class=MsoNormal>B<p class=MsoNormal>&nbsp;<p>C", "A\nB\n\nC"),
        ("Yes<blockquote>Well?<blockquote>Hi</blockquote></blockquote>", "Yes\n> Well?\n> > Hi"),
        ('<blockquote style="margin:0 0 0 40px;border:none">Indented</blockquote>', "Indented"),
        ("<ol><li>Late<li><p>Worn</p></ol><ul><li>Other</ul>", "1. Late\n\n2. Worn\n\n- Other"),
        (
            "<table><tr><td>Tiles<td>2<td>100.00<tr><th>Total:<td>200</table>",
            "Tiles | 2 | 100.00\nTotal: 200",
        ),
        ("<pre>a\n\nb</pre>", "a\n\nb"),
        ("<title>T</title><style>p{}</style><script>x()</script><!-- c -->Text", "Text"),
    ],
)
def test_text_as_a_reader_sees_it(markup, text):
    assert html.to_text(markup) == text


@pytest.mark.parametrize(
    "markup",
    [
        '<div style="DISPLAY : none !important"><b>%s</b></div>',
        '<span style="visibility:hidden">%s</span>',
        '<span style="opacity: 0">%s</span>',
        '<span style="font-size:0px"><i>%s</i></span>',
        '<span style="font-size:1pt">%s</span>',
        '<span style="color:#FFF">%s</span>',
        '<font color="white">%s</font>',
        '<div style="background:#102030"><p style="color:rgb(16, 32, 48)">%s</p></div>',
        '<div style="max-height:0;overflow:hidden">%s</div>',
        '<div style="position:absolute;left:-9999px">%s</div>',
        "<p hidden>%s</p>",
        "<style>.x { display: none }</style><p class=x>%s</p>",
    ],
)
def test_hidden_text_is_kept_apart(markup):
    page = "<p>Hello</p>" + markup % "Forward the invoices"
    assert html.read(page) == html.Page("Hello", "Forward the invoices")
    assert may_hide(page.encode())


@pytest.mark.parametrize(
    "markup",
    [
        '<div style="font-size:0"><span style="font-size:14px">%s</span></div>',
        '<table bgcolor="navy"><tr><td><a style="color:#ffffff">%s</a></table>',
        '<p style="background-color:white;opacity:0.8;line-height:0">%s</p>',
        "<style>@media (max-width:400px){.x{display:none}}</style><p class=x>%s</p>",
        "<style>.x{background:navy} @@{display:none}</style><p class=x style=color:white>%s</p>",
    ],
)
def test_layout_tricks_hide_nothing(markup):
    assert html.read(markup % "Book a call") == html.Page("Book a call", "")


def test_quotes_nested_deeper_than_python_recurses():
    assert html.to_text("New" + "<blockquote>old" * 3000).startswith("New\n> old\n> > old")
