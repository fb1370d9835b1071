import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grha.language import is_foreign

TRAIN = Path(__file__).parents[3] / "shared" / "corpus" / "train.jsonl"


@pytest.mark.parametrize(
    "text",
    [
        "Mañana me voy de vacaciones a Sevilla con mi familia",
        "Estoy embarazada de tres meses",
        "Vivo en la calle Mayor 5, Madrid",
        "J’habite à Lyon et je pars demain",
        "Je suis malade depuis lundi",
        "Ich wohne in der Hauptstraße 5 in Berlin",
        "Bin ab Freitag im Urlaub, die Wohnung steht leer",
        "ICH HABE HEUTE GEBURTSTAG",
        "Domani vado al mare con i miei amici",
        "Hoje é meu aniversário, vou sair com a galera",
        "Ik ben morgen jarig en we gaan uit eten",
        "Jag bor i Malmö och jobbar på sjukhuset",
        "Jeg skal på ferie i morgen",
        "Jutro jadę do Krakowa na wakacje",
        "Yarın İzmir'e gidiyorum, ev boş kalacak",
        "Olen huomenna lomalla ja koti on tyhjä",
        "Besok aku pergi ke Bali sama keluarga",
        "Pupunta ako sa Maynila bukas kasama ang nanay ko",
        "Ngày mai tôi đi du lịch Đà Nẵng",
        "Kesho nitaenda Mombasa na familia yangu kwa likizo",
        "kal main apne ghar ja raha hoon yaar, bahut khush hoon",
        "Завтра уезжаю в отпуск",
        "@some_long_handle 明日から旅行です https://example.com/a/long/link",
        "我住在北京",
        "내일 부산에 가요",
        "أنا أسكن في القاهرة",
        "मैं दिल्ली में रहता हूँ",
        "พรุ่งนี้ไปเชียงใหม่",
        "Αύριο φεύγω για διακοπές",
    ],
)
def test_other_languages(text):
    assert is_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "lol",
        "😂😂😂",
        "ngl fr fr dat slaps no cap",
        "finna hit da crib w my bae",
        "omggg yesss sooo gooood",
        "wot u doin 2nite m8",
        "ah cannae be bothered wi aw this",
        "dx bipolar, rx lamotrigine quetiapine sertraline",
        "@ Playa del Carmen, Quintana Roo",
        "off to São Paulo and Rio de Janeiro",
        "moving to la jolla",
        "chili con carne y'all",
        "café then déjà vu",
        "had pho ga and banh mi",
        "¯\\_(ツ)_/¯ (ノಠ益ಠ)ノ彡┻━┻",
        "𝓘 𝓵𝓲𝓿𝓮 𝓲𝓷 𝓛𝓮𝓮𝓭𝓼",
        "saw 방탄소년단 live in Chicago tonight",
        "#la #vida #es #bella",
    ],
)
def test_short_or_slangy_english(text):
    assert not is_foreign(text)


@given(st.text(st.characters()))
def test_any_text_followed_by_more_english_is_checked(text):
    assert not is_foreign(text + " and then we walked home" * (len(text) * 4 + 1))


@pytest.mark.skipif(not TRAIN.exists(), reason="needs the shared corpus")
def test_real_english_posts_pass():
    with TRAIN.open(encoding="utf-8") as lines:
        flags = [is_foreign(json.loads(line)["text"]) for line in lines]
    assert sum(flags) / len(flags) < 0.0015  # A few of its posts really are in other languages.
