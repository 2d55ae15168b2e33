import random

from app.ledger.passage import MAX_EARLIER, Earlier, Feature, Letter, Party, PassageBuilder

ANN, BEN, CAL = (Party(name, name) for name in ("Ann", "Ben", "Cal"))
BUILDER = PassageBuilder(lambda text: [hash(word) for word in text.split()], 0, 1)


def letter(writer, to, *sentences):
    return Letter(writer, (to,), (), "Subject", (), sentences)


def features_of_first_span(passage):
    return set(passage.features[passage.spans[0][0]])


def test_every_sentence_is_read_once_within_the_models_length():
    rng = random.Random(7)

    def text():
        return " ".join(f"w{rng.randrange(500)}" for _ in range(rng.choice((0, 2, 5, 30, 200))))

    for _ in range(200):
        old = letter(ANN, BEN, *(text() for _ in range(20)))
        places = sorted(rng.sample(range(20), rng.randint(0, MAX_EARLIER)))
        earlier = [Earlier(old, place, Feature.OTHER_THREAD) for place in places]
        sentences = tuple(text() for _ in range(rng.randrange(30)))
        new = Letter(BEN, (ANN,), (), text(), (text(),), sentences)
        passages = BUILDER.build(new, earlier)
        read = [p.first + n for p in passages for n in range(len(p.spans) - p.earlier)]
        assert read == list(range(len(sentences)))
        assert [p.earlier for p in passages] == [len(earlier)] + [0] * (len(passages) - 1)
        assert all(len(p.tokens) == len(p.features) <= 512 for p in passages)


def test_the_model_is_told_how_the_writer_stood_to_an_earlier_sentence():
    asked = [Earlier(letter(ANN, BEN, "Send it?"), 0, Feature.PREVIOUS)]
    for writer, standing in ((ANN, "OWN"), (BEN, "SOLE_ADDRESSEE"), (CAL, "BYSTANDER")):
        (passage,) = BUILDER.build(letter(writer, ANN, "Fine."), asked)
        assert Feature[standing] in features_of_first_span(passage)


def test_links_and_addresses_cost_one_word():
    noisy = letter(ANN, BEN, "See https://a.example/x?y=1 or write to ann.lee+x@a.example")
    assert BUILDER.build(noisy) == BUILDER.build(letter(ANN, BEN, "See link or write to email"))
