"""The words that score sheets use for their columns and rows, in several languages."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from scorekeeper.exchange.spreadsheet.cells import number_in
from scorekeeper.limits import MAX_SIDES

_VOCABULARY = {
    "date": "date dates day when played datum fecha data dato jour tag dia timestamp night evening "
    "дата 日付 日期",
    "game": "game games match play gm session occasion event partie spiel partida partita juego "
    "jogo spel игра",
    "round": "round rounds rnd rd r hand hands deal leg runde ronda manche mano ronde rodada tour "
    "раунд",
    "player": "player name who person p member spieler joueur jugador giocatore jogador speler nom "
    "nombre nome naam игрок имя",
    "players": "players names partner partners teammate mate members joueurs jugadores",
    "team": "team teams side sides pair pairs couple partnership t equipe equipo mannschaft "
    "squadra pareja paar equipa dupla ploeg команда",
    "score": "score sc scores scored points point pts pt result results net punkte puntos punti "
    "pontos punten puntuacion puntaje punteggio ergebnis resultat resultado vp poang очки счет",
    "total": "total totals tot sum subtotal final overall grand gesamt summe totale totaal suma "
    "somme endstand итого всего",
    "running": "running cumulative cum balance far accumulated ytd after",
    "books": "book books canasta canastas base basic clean dirty wild natural mixed red black "
    "threes piles pile bucher libros",
    "cards": "card cards count counted melded melds table board karten cartes cartas carte",
    "meld": "meld",
    "bonus": "bonus bonuses extra extras adjust adjustment other out cut plus bonos prime",
    "minus": "minus penalty penalties left leftover leftovers deduct deduction deductions negative "
    "negatives less unplayed remaining held stuck caught subtract abzug strafe malus",
    "minimum": "minimum min needed need opening required",
    "place": "place where location venue host house ort lieu lugar luogo",
    "note": "note notes comment comments remark remarks memo notiz bemerkung notas remarque",
    "aside": "margin diff difference spread lead ahead average avg mean median best worst highest "
    "lowest rank ranking position wins losses dealer dealt year month week time duration minutes "
    "age rating percent by seat seats goal target brought carried forward high low "
    "record season typical before previous prior start starting "
    "attendance pot stake",
    "filler": "no nr num number id of the for in on this per s so going went de del der n",
}
_KINDS = {word: kind for kind, words in _VOCABULARY.items() for word in words.split()}
_COUNTING = (
    "one first i",
    "two second ii",
    "three third iii",
    "four fourth iv",
    "five fifth v",
    "six sixth vi",
    "seven seventh vii",
)
_NUMBERS = {word: n for n, words in enumerate(_COUNTING, 1) for word in words.split()}
# Words that mark a column as the first side's, and words that mark it as the second's.
_FIRST = "us we our ours my home win for ns gagnants ganadores"
_SECOND = (
    "them they their theirs away visitor visitors loser losers losing lost lose opponent opponents "
    "opp opposing against vs versus runner ew verlierer perdant perdants perdedor perdedores"
)
_WINNERS = ["winner", "winners", "winning", "won", "gewinner", "sieger", "gagnant", "ganador"]
_SIDE_NUMBERS = {
    **{word: n for word, n in _NUMBERS.items() if n <= MAX_SIDES},
    **{word: n for n, letter in enumerate("abcdef", 1) for word in (str(n), letter)},
    **dict.fromkeys([*_FIRST.split(), *_WINNERS], 1),
    **dict.fromkeys(_SECOND.split(), 2),
}
# Databases run words together, as in "winnerscore".
_RUN_TOGETHER = re.compile(r"\b(game|team|player|winner|loser|home|away)(?=id|name|score|points)")
PARTS = frozenset(("books", "cards", "meld", "bonus", "minus"))
FIGURES = PARTS | {"score", "total", "running"}


def folded(text: str) -> str:
    """Returns the text without case, accents or odd spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


@dataclass(frozen=True)
class Heading:
    """What a heading or a row's label means.

    "Team B, round 2" has the `kinds` "team" and "round", `side_numbers` of (2,) and `round` 2.
    """

    kinds: frozenset[str]
    side_numbers: tuple[int, ...]
    round: int | None
    # The words that aren't in the vocabulary, which may be a name.
    unknown_words: tuple[str, ...]
    winner: bool
    numbered: bool
    is_surname: bool

    def mentions(self, *kinds: str) -> bool:
        """Returns whether a word of the heading is in one of these categories, such as "date"."""
        return not self.kinds.isdisjoint(kinds)

    def only_mentions(self, *kinds: str) -> bool:
        """Returns whether the heading has a word of any of these kinds, and no unknown word."""
        return self.mentions(*kinds) and not self.unknown_words

    @property
    def is_name(self) -> bool:
        return bool(self.unknown_words) and not self.kinds

    @property
    def known(self) -> bool:
        """Whether the heading has a word of the vocabulary, and no unknown word."""
        return bool(self.kinds) and not self.unknown_words


def _count(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 10 else _NUMBERS.get(word)


@lru_cache(maxsize=5_000)
def heading(text: str) -> Heading:
    """Parses a heading or a row's label into its known and unknown words."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text[:100])
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", folded(spaced))
    words = re.findall(r"\d+|[^\W\d_]+", _RUN_TOGETHER.sub(r"\1 ", plain))
    kinds = {_KINDS[word] for word in words if word in _KINDS} - {"filler"}
    if re.search(r"\bin (the )?(hand|foot)\b", " ".join(words)):
        kinds = kinds - {"round"} | {"minus"}
    if "seat" in words and (kinds & FIGURES or not _SIDE_NUMBERS.keys().isdisjoint(words)):
        # "Seat" alone says where someone sat; "Seat 2" says who sat there.
        kinds = kinds - {"aside"} | {"player"}

    number = None
    at = next((i for i, word in enumerate(words) if _KINDS.get(word) == "round"), None)
    # "J.R. & Vi" is not round six.
    initial = at is not None and words[at] == "r" and not re.search(r"\d", plain)
    if at is not None and "round" in kinds and not initial:
        for near in (at + 1, at - 1):
            # In "Team 1 round score", the 1 is the team's.
            owned = near < at and near > 0 and _KINDS.get(words[near - 1]) in ("team", "player")
            if 0 <= near < len(words) and not owned and (number := _count(words[near])) is not None:
                del words[near]
                break
    return Heading(
        kinds=frozenset(kinds),
        side_numbers=tuple(_SIDE_NUMBERS[word] for word in words if word in _SIDE_NUMBERS),
        round=number,
        unknown_words=tuple(
            word
            for word in words
            if word not in _KINDS and word not in _SIDE_NUMBERS and word.isalpha()
        ),
        winner=any(word in _WINNERS for word in words),
        numbered=any(map(str.isdecimal, words)),
        is_surname=re.sub("[ _]", "", folded(text)) in ("lastname", "surname", "familyname"),
    )


@lru_cache(maxsize=5_000)
def round_number(text: str) -> int | None:
    """Reads a round number from "3", "Round 3 (120)", "R3", "3rd" or "third".

    If a sheet labels each round with its minimum opening meld, such as 90, returns that minimum.
    """
    if (number := number_in(text)) is not None:
        return number if isinstance(number, int) and number >= 0 else None
    parsed = heading(text)
    if parsed.round is not None:
        return parsed.round
    if parsed.unknown_words or parsed.kinds - {"meld", "minimum", "score"}:
        return None
    first = re.search(r"\d+|[^\W\d_]+", re.sub(r"\b(meld|min(imum)?)\b", "", folded(text)))
    return _count(first[0]) if first else None


def is_title(label: str) -> bool:
    """Returns whether a game's label is a title such as "Easter", and not a number or an id."""
    return any(word.isalpha() and heading(word).unknown_words for word in label.split())


def name_in_heading(text: str, neighbours: Iterable[str]) -> str:
    """Returns the name in a heading: "Ann & Bo" for "Ann & Bo's score", and "" for "Total".

    "The Wild Cards" is kept whole, unless the neighbouring headings mention cards too.
    """

    def kind(word: str) -> str:
        return _KINDS.get(folded(word).strip("():."), "")

    shared = {kind(word) for other in neighbours for word in re.split(r"[\s_]+", other)} & PARTS
    words = re.split(r"[\s_]+", re.sub(r"(?i)\b(round|rnd|rd|r|hand) ?\d+", "", text))
    kept = [w for w in words if kind(w) not in {*shared, "score", "total", "running", "round"}]
    name = " ".join(kept).strip(" :-–")
    return name if name == text else re.sub(r"['’]s$|^(for|of) ", "", name)
