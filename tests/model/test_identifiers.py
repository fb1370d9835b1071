import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grha.identifiers import find_identifiers


def found(text):
    return [text[hit["start"] : hit["end"]] for hit in find_identifiers(text)]


PERSONAL = [
    "text me «415-555-0132»",
    "«(415) 555-0132»",
    "my new number is «4155550132», save it",
    "call me «555-0132»",
    "ring me on «07700 900123» tonight",
    "my mobile: «+44 (0)7700 900123».",
    "whatsapp «+91 98765 43210»",
    "call or text «808-555-0153»",
    "lost my phone, now on «0491 570 156»",
    "appelle-moi au «06-39-98-41-27»",
    "mi número es «612 34 56 78» por si alguien quiere hablar conmigo",
    "Ruf mich bitte heute Abend an, wenn du Zeit hast: «+49 171 3920011»",
    "私の電話番号は«090-1234-5678»です",
    "text me «４１５－５５５－０１３２»",
    "🎉 text me \u202a«+1\u00a0(415)\u00a0555\u20110132»\u202c",
    "رقمي «+٩٧١٥٠١٢٣٤٥٦٧»",
    "I'm in apt 4 «415-555-0132» 24 hours a day",
    "text me «415-555-0132» or «415-555-0133»",
    "@shop my order 123-4567890-1234567 is late, call me on «415.555.0132»",
    "email me: «Jo.O'Neil+cats@example.co.uk».",
    "write to me...«jo@example.com»",
    "I'm «jo dot neil at example dot com»",
    "«jo[at]example[dot]org»",
    "my card is «4111 1111 1111 1111» 12/29",
    "«3782-822463-10005»",
    "send it to «GB82 WEST 1234 5698 7654 32» by friday",
    "«de89370400440532013000» danke",
    "sort code «20-41-77» account number «31926819»",
    "they printed «536-22-1847» on the envelope",
    "my SSN is «536221847»",
    "NI number «QQ 12 34 56 C»",
    "it says «JG103759A» on the letter",
    "passport no. «X1234567»",
    "my Emirates ID «784-1990-1234567-1»",
    "Aadhaar «2341 2341 2346»",
    "meu documento «390.533.447-05»",
    "tengo el «12345678Z» caducado",
    "I'm camping at «44.4280, -110.5885» tonight",
    "we live at «51°30'26\"N 0°07'39\"W»",
    "parked «48.858° N, 2.294° E»",
    "I'm here https://maps.example.com/@«40.74844,-73.98566»,17z",
]


@pytest.mark.parametrize("marked", PERSONAL)
def test_finds_exactly_the_identifier(marked):
    expected = [part.partition("»")[0] for part in marked.split("«")[1:]]
    assert found(marked.replace("«", "").replace("»", "")) == expected


@pytest.mark.parametrize(
    "text",
    [
        "my order number is 4155550132, call me back",
        "my order #415-555-0132 never came",
        "I ordered it weeks ago, order 112-4839201-5573012",
        "my order no. 4111 1111 1111 1111 is late",
        "my tracking number is 9400 1118 9922 3197 4284 90",
        "invoice 536-22-1847 is overdue",
        "I won 6-4 3-6 7-6 6-2, what a call",
        "good call, I said 108-102",
        "call me on 2024-03-15 or 15.03.2024",
        "my phone died 03-15-2024 10:30",
        "I was there in 2019 2020 2021 2022",
        "my phone runs 10.0.19045.3803",
        "I updated to v120.0.6099.109 and 6.1.0-1023",
        "my phone is on 192.168.100.200",
        "I read ISBN 978-0-306-40615-7",
        "my high score 4155550132",
        "I'd call it 1,234,567 or $4155550132 or 3.14159265",
        "my phone has 12000000 photos",
        "call between 0900-1700",
        "my lottery picks: 04 08 15 16 23 42",
        "I got +1234567 points",
        "I typed 4111 1111 1111 1112",
        "the test card 4242 4242 4242 4242 works",
        "I saw https://example.com/status/415-555-0132",
        "I follow @jo@mastodon.social and use logo@2x.png",
        "I work at example dot com",
        "my losses were 0.8512, 0.9123",
        "I ran 12.3456, 13.4567, 14.5678",
        "Magnitude 5.1 earthquake at 38.2971, 142.3730",
        "Our team is here to help on 415-555-0132",
        "I called 1-800-555-0199 and waited an hour",
        "I rang 0800 123 4567 twice",
        "I wrote to support@example.com twice",
        "Two pizzas for $12 all week long! Call 415-555-0132 #deal",
    ],
)
def test_stays_quiet(text):
    assert found(text) == []


def test_grades_by_whose_it_is():
    def grade(text):
        return [(hit["aspect"], hit["risk"]) for hit in find_identifiers(text)]

    assert grade("text me 415-555-0132") == [("contact", 3)]
    assert grade("email me at hello@example.com") == [("contact", 2)]
    assert grade("my house is at 51.5007, -0.1246") == [("home_address", 3)]
    assert grade("lovely view 51.5007, -0.1246") == [("current_location", 2)]


PIECES = [
    *"0123456789 +-.()@,°'\n\0\ud800İ٣５²😀",
    "text me ",
    "415-555-0132",
    "jo@example.com",
    "ssn ",
    "GB82",
    "51.5007",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_hits_are_ordered_apart_and_inside_the_text(text):
    position = 0
    for hit in find_identifiers(text):
        assert position <= hit["start"] < hit["end"] <= len(text)
        position = hit["end"]


@given(st.text("😀👩‍👧İßé\u0301 א\n", max_size=20))
def test_offsets_count_code_points(prefix):
    assert found(f"{prefix} text me 415-555-0132") == ["415-555-0132"]


def test_an_ordinary_post_loads_no_library():
    code = (
        "import sys; from grha.identifiers import find_identifiers;"
        "find_identifiers('@jo 20 of us at 7:30 on 2024-03-15');"
        "assert not {'phonenumbers', 'stdnum', 'stopwordsiso'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
