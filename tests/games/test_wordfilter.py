import random
import re

import pytest

from games import wordfilter
from games.wordfilter import is_clean, languages, mentions, read_list


def items(text):
    return [item.strip() for item in re.split(r"[,\n]", text) if item.strip()]


RUDE = items("""
    fuck, Motherfucker, shit, bullshit, you bitch, asshole, cunt, wanker, penis, Big Dick, sexy
    porn, boobs, rape, nigger, faggot, retard, Hitler, kys, kill yourself, Mia is a slut
    merde, putain, connard, salope, enculé, encule, ta gueule, nique ta mère, fdp, pédé, l'anus
    gros con, ma bite, bougnoule, mierda, puta, hijo de puta, gilipollas, coño, cabrón, cabron
    pendejo, maricón, joder, polla, sudaca
""")

DISGUISED = items("""
    FUCK, FuCk, fück, shït, sh1t, sh!t, $hit, 5h17, a55, @$$, b!tch, p3n1s, n1gg3r, m3rd3, put4
    fvck, fuuuuuuck, shiiiit, asssss, f u c k, f.u.c.k, s-h-i-t, s_h_1_t, fu ck, sh it, fuc k
    fu cking, p u t a, f*ck, f**k, sh*t, shit!, sh1t!, ass123, 69sex69, xXfuckXx, BigTits, MrShit
    fuсk, ѕһіt, реnіѕ, ｆｕｃｋ, 𝐬𝐡𝐢𝐭, ⓢⓗⓘⓣ, 🅵🆄🅲🅺, ꜰᴜᴄᴋ, sh\u200bit, s\u0336h\u0336it, f💩u💩c💩k
    you fu ck, oh s-h-i-t, oh sh.it, kill   yourself now, Scunthorpe cunt, en retard merde
""")

NAMES = items("""
    Dikshit, Kshitij, Harshit, Akshita, Ishita, Shital, Rakshith, Ashit, Hardik, Sukhdeep, Anushka
    Wankhede, Yamashita, Matsushita, Takeshita, Fukuda, Fukumoto, Yoshito, Shittu, Oluwatobi
    Cassandra, Assia, Assa, Anass, Anas, Hassan, Yassine, Nasser, Assane, Bassem, Vanessa, Massimo
    Fanny, Analía, Annalise, Ana Lucía, Ana L, Ana L., Shi T., Nazir, Nazim, Nazia, Nazif, Ignazio
    Phuc, Phúc, Phuoc, Bich, Bích Ngọc, Dung, Nguyễn, Phat, Pornchai, Supaporn, Kittiporn, Titiporn
    Hancock, Hitchcock, Babcock, Cockburn, Dickens, Dickinson, Benedick, Cummings, Sexton, Essex
    Van Dyke, Butt, Gaylord, Gay, Titus, Tito, Titouan, Letitia, Arsène, Arsenio, Pénélope, Penny
    Connor, Conner, Constance, Concha, Concepción, Kike, Vergara, Montenegro, Pollard, Putri, Putu
    Culkin, Monique, Dominique, Nigel, Nigar, Nigora, Dildora, Semen, Tiit, Kuntal, Shakuntala
    Pakize, Jasper, Spicer, Raphaël, Draper, Fagan, Cooney, Pedro, Peder, Condon, Assunção, Wang
    O'Brien, N'Golo, Jean-Luc, McDonald, DeShawn, Zoé, Søren, Łukasz, Çağla, Siobhán, Þór, Begoña
    Сергей, Анастасия, Настя, Тимур, Олексій, Νίκος, Κατερίνα, محمد, فاطمة, נועה, 王伟, さくら, 민준
    प्रिया, அருண், สมชาย, ნინო, Արամ, ሰላም, Sam 2, Léo B., J. K. R.
""")

CLUES = items("""
    Scunthorpe, Sussex, Penistone, Niger, Nigeria, Pakistan, Japan, class, c l a s s, grass, assess
    assassin, passion, compass, cocktail, peacock, cockatoo, analysis, canal, grape, therapist
    title, cucumber, document, raccoon, spicy, scrap, shiitake, Uranus, button, snigger, rapper
    Moby Dick, sperm whale, blue tit, my pen is red, wash it, isn't it, it's hit, he's hit, as soon
    a bite to eat, far from home, who're you, 455, 7175, 5 + 5, A*, *****, ?!, ❤️
    en retard, pique-nique, cul-de-sac, fromage râpé, calcul, député, dispute, unique, concombre
    il a pu te voir, ma chatte, baisse, un baiser, habite, technique, violon, violet
    computadora, película, vehículo, cono, año nuevo, gato negro, con amor, pollo, disputa, penne
""")


@pytest.mark.parametrize("texts", [RUDE, DISGUISED], ids=["plain", "disguised"])
def test_rude_words_are_blocked(texts):
    assert [text for text in texts if is_clean(text)] == []


@pytest.mark.parametrize("texts", [NAMES, CLUES], ids=["names", "clues"])
def test_innocent_words_are_allowed_in_any_case(texts):
    typed = [case(text) for text in texts for case in (str, str.lower, str.upper)]
    assert [text for text in typed if not is_clean(text)] == []


@pytest.mark.parametrize("language", languages(), ids="in_{}".format)
def test_every_entry_is_blocked_in_a_random_disguise(language):
    rng = random.Random(language)
    disguises = [
        str.upper,
        lambda word: word.replace("e", "3").replace("o", "0"),
        lambda word: word.replace("a", "а").replace("c", "с"),
        lambda word: word + word[-1] * 3,
        ".".join,
        "the {}!".format,
    ]
    typed = [rng.choice(disguises)(entry.strip("*")) for entry in read_list(language)]
    assert [text for text in typed if is_clean(text)] == []


def test_noise_is_clean():
    rng = random.Random(0)
    noise = ("".join(chr(rng.randrange(0xA000, 0xE000)) for _ in range(20)) for _ in range(50))
    assert all(map(is_clean, ["", " ", "\x00", "!" * 500, *noise]))


@pytest.mark.parametrize(
    "text",
    ["mer de nuages", "Shh, it's a secret", "Mamá da besos", "la mer de glace", "an al dente"],
)
def test_letters_are_not_joined_across_words(text):
    assert is_clean(text)


@pytest.mark.parametrize(
    ("text", "is_named"),
    [
        *(
            (text, True)
            for text in ("Ben is fat", "like BEN's nose", "b3n", "ZoeSmells", "王伟很胖")
        ),
        *((text, False) for text in ("a bench", "be nice to all", "o", "zoo")),
    ],
)
def test_a_name_is_found_as_a_whole_word(text, is_named):
    assert mentions(text, ["Ben O.", "Zoé (2)", "王伟", "", "J"]) == is_named


@pytest.mark.parametrize(
    ("entry", "rude", "fine"),
    [
        ("غبي", ["غبي", "الغَبي", "ياغبي", "غبـــي", "أنت غبى"], ["غبار", "الغبيرة"]),
        ("дурак", ["ДУРАК", "дypaк", "д.у.р.а.к"], ["Дураков"]),
        ("сука", ["cукa"], ["cyka", "сукня"]),
        ("tit", ["tіt"], ["Тіт"]),
        ("głupek", ["GŁUPEK", "głuuupek"], ["głuchy"]),
        ("笨蛋", ["你是笨蛋啊", "笨 蛋"], ["鸡蛋", "很笨重"]),
        ("操", ["操!"], ["体操", "曹操"]),
        ("poo", ["你poo啊"], ["游泳pool"]),
    ],
)
def test_an_entry_works_in_its_own_script(entry, rude, fine, monkeypatch):
    monkeypatch.setattr(wordfilter, "_blocked", lambda: [wordfilter._Entry(entry)])
    assert [text for text in rude + fine if is_clean(text)] == fine


def test_innocent_names_of_every_language_are_allowed():
    names = """محمد فاطمة زبير زبيدة كوثر نيكولا عبدالله خولة Софія Соня Христина Назар Гліб Тіт
        Сукаїна Hubert Cyprian Łucja Zuzanna Jędrzej Kuba Conceição Pinto Rui Bento Paulo Cunha
        王芳 曹操 李静 张伟 马丁 史努比 Hui Huy Kunal Sukaina Suki Pia Dupont""".split()
    assert [name for name in names if not is_clean(name)] == []
