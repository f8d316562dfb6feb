"""What the headings of a class list mean."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class Holds(Enum):
    FIRST = auto()
    PARTICLE = auto()  # such as van der, between those two
    LAST = auto()
    NAME = auto()  # the whole name; or beside one of those, the other
    PUPIL = auto()  # the name, unless another column has it
    MAIL = auto()
    ADDRESS = auto()  # which may be postal
    LEGAL_NAME = auto()  # the name, unless another column has it
    PREFERRED_FIRST = auto()
    PREFERRED_LAST = auto()
    ROLE = auto()
    STATUS = auto()
    LEAVING_DAY = auto()
    ID = auto()
    PASSWORD = auto()

    @property
    def shows_a_header(self) -> bool:
        """Words such as Active and Role also stand in the rows under one."""
        return self not in (Holds.ROLE, Holds.STATUS, Holds.ID)


PUPIL = "student|pupil|child|children|learner|player|participant|member|kid"
PUPIL += "|schuler(in)?|eleve|alumn[oa]|alun[oa]|alunn[oi]|leerling"
_WHOSE = f"(of(the)?({PUPIL}))?"
_PREFERRED = f"(({PUPIL})s?)?(preferred|chosen|usual|lived)"
_PATTERNS = {
    Holds.FIRST: rf"(({PUPIL})s?)?(legal)?(first|firstname|givenname|forename|christianname)s?"
    f"{_WHOSE}|fname|given|vorname|prenoms?|voornaam|fornavn|fornamn|etunimi|imie|jmeno|keresztnev"
    "|שםפרטי|الاسمالاول|名|メイ",
    Holds.LAST: rf"(({PUPIL})s?)?(legal)?(last|lastname|surname|familyname|secondname)s?{_WHOSE}"
    "|lname|family|nachname|familienname|nomdefamille|(primer|segundo)?apellidos?|cognome|sobrenome"
    "|apelido|achternaam|etternavn|efternavn|efternamn|sukunimi|nazwisko|prijmeni|vezeteknev"
    "|soyadı?|фамилия|прізвище|επωνυμο|שםמשפחה|اسمالعايلة|اللقب|姓",
    Holds.PARTICLE: "tussenvoegsels?|voorvoegsels?",
    Holds.NAME: rf"(({PUPIL})s?)?(full|display|real)?names?|nameof(the)?({PUPIL})"
    "|noms?|nomcomplet|nometprenom|nomprenom|nombres?|nombrecompleto|nombreyapellidos?"
    "|apellidosynombre|nome(completo|doalun[oa])?|naam|navn|namn|nimi|imieinazwisko|nev|adı|adısoyadı"
    "|adsoyad|имя|імя|фио|піб|ονομα|ονοματεπωνυμο|שם|שםמלא|الاسم|اسمالطالب|نام|नाम|ชอ|hovaten|hoten"
    "|姓名|名字|氏名|名前|이름|성명",
    Holds.PUPIL: f"({PUPIL})s?",
    Holds.MAIL: rf"(({PUPIL})s?|school)?e?mail(s|address|addresses|adresse|adres|id)?(optional)?"
    "|adressee?mail|courriel|correo(electronico)?|epost|почта|邮箱|メール(アトレス)?|이메일",
    Holds.ADDRESS: "address(es)?|adresse",
    Holds.LEGAL_NAME: "(full)?legal(full)?name",
    Holds.PREFERRED_FIRST: f"{_PREFERRED}(first|given|fore)?(name)?|nickname|knownas|goesby|rufname"
    "|roepnaam|prenom(usuel|dusage)|nombrepreferido|nomesocial|tilltalsnamn|kutsumanimi",
    Holds.PREFERRED_LAST: f"{_PREFERRED}(last|family|sur)name|nomdusage",
    Holds.ROLE: "(user|account|enrol+ment|course)?(roles?|type)|rolle|rol|ruolo|papel",
    Holds.STATUS: f"({PUPIL}|enrol+ment|roll)?status|active|enabled(user)?|enrolled|statut|estado",
    Holds.LEAVING_DAY: "(leaving|exit|withdrawal)date|date(ofleaving|left)|abgangsdatum",
    Holds.ID: f"({PUPIL}|sis(user)?)?id",
    Holds.PASSWORD: "(initial|temp)?password|passwort|kennwort|motdepasse|contrasena|senha",
}
_TITLE = re.compile(
    r"\b(class|classe|klasse|clase|list|liste|lista|roster|register|year|grade|form|group|term"
    r"|period|club|circle|maths?|school|teacher|export(ed)?|report|generated|printed)\b|:$",
    re.IGNORECASE,
)


def bare(text: str) -> str:
    """Without its case, accents, spaces, punctuation and anything in brackets."""
    plain = unicodedata.normalize("NFKD", re.sub(r"[(\[].*?[)\]]", "", text[:80]).casefold())
    return unicodedata.normalize("NFC", "".join(filter(str.isalpha, plain)))


@lru_cache(1024)  # it is asked again for each row
def holds(heading: str) -> Holds | None:
    if "@" in heading:
        return None
    key = bare(heading)
    return next((kind for kind, words in _PATTERNS.items() if re.fullmatch(words, key)), None)


def is_like_a_title(text: str) -> bool:
    return bool(_TITLE.search(text))


def is_also_a_name(heading: str) -> bool:
    return heading.casefold() in ("child", "player", "kid", "given", "nev", "nimi", "nome", "nom")
