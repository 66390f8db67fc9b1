"""One game: hears each turn, judges it, and says what to type. It can be run again from a saved transcript."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from grader.dialogue.alignment import Edit, Kind
from grader.dialogue.comparison import taken_as_right
from grader.dialogue.dialect import ASKING, Dialect, without_examples
from grader.dialogue.expectations import drop_lookalikes, note_unmet, owe_texts_once
from grader.dialogue.game import Game
from grader.dialogue.pieces import Piece, Role, Speech, ending_of
from grader.dialogue.player import Player
from grader.dialogue.recorder import Recorder
from grader.dialogue.referee import Referee, Ruling
from grader.dialogue.results import Results
from grader.dialogue.search import Heard, Search
from grader.dialogue.text import last_line, normalise, prompt_of, shape, with_line_end
from grader.dialogue.tree import ReplayTree
from grader.dialogue.vocabulary import Vocabularies, Vocabulary
from grader.errors import SpecError
from grader.replay.steps import OutOfSteps, Start
from grader.runner.types import Ending, Setup, Turn
from grader.spec.expressions import ExpressionFailed, NotYetKnown
from grader.spec.model import CRASH, END, FROM_SECRET, LIMIT, READ, READY, Spec
from grader.values import show_outcome

# A message that is left out does the game no harm, so even a replay goes on to the next fault.
_TURNS_PAST_AN_OMISSION = 24
OUT_OF_STEPS = "The search for a matching game of the reference ran out of steps."
_ENDINGS = {Ending.WAITING: READ, Ending.READY: READY, Ending.EXITED: END, Ending.CRASHED: CRASH}
# A read that takes Enter more often than this in a row is asking for something.
_MAX_PAUSES = 20
# A wrong turn this long, and this much longer than the reference's, is a flood. The game is not played on.
_FLOOD_CHARACTERS, _FLOOD_FACTOR = 10_000, 20


class Conversation:
    def __init__(
        self,
        spec: Spec,
        vocabularies: Vocabularies,
        tree: ReplayTree | None,
        game: Game,
        dialect: Dialect,
        turns_past_a_fault: int = 120,
        foresight: str = "",
    ) -> None:
        """`foresight` is what an earlier run of this game printed: a draw that it shows at the end is tried first."""
        self._spec, self._game, self._dialect, self._foresight = spec, game, dialect, foresight
        scenario = self._scenario = game.scenario
        player = self._player = Player(spec, scenario, game.given)
        player.variables.ask_reference = self._ask_reference
        game.variables, game.values, game.setup = player.variables, player.values, _setup_of(game, player)
        game.expected = tuple(each.name(player.variables) for each in scenario.expect)
        self._vocabulary, self._templates = vocabularies.of(scenario, player.variables), vocabularies.templates
        self._recorder = Recorder(game, player, self._vocabulary)
        # The referee is let go when the game gets out of step.
        self._search, self._referee = None, None
        if tree and scenario.follow_reference:
            game.is_piped = dialect.is_filter and game.can_be_piped
            self._search = _search_for(game, tree, self._vocabulary)
            self._referee = Referee(self._search, self._vocabulary, dialect, player, spec.secret or "")
        self._turns_left, self._turns_past_a_fault = spec.limits.turns + len(scenario.calls), turns_past_a_fault
        self._opening: Speech | None = None
        self._echoes: set[str] = set()
        # The prompts of the pauses since the last turn that was judged.
        self._pause_prompts: list[str] = []

    @property
    def _is_astray(self) -> bool:
        """It has gone wrong, and is played on without the reference, only to see what else works."""
        return self._search is not None and self._referee is None and bool(self._game.wrong)

    def hear(self, turn: Turn) -> str | None:
        """The line to type, or None when the game is over."""
        game, line = self._game, None
        game.turns.append(turn)
        game.reference.append(None)
        game.steps.append(set())
        try:
            line = self._respond(turn)
        except NotYetKnown as error:
            self._leave_undecided(str(error))
        except SpecError as error:
            # A reply that was worked out from a program's faulty values may fail, or crash the reference.
            is_the_specs_fault = self._referee and not (
                game.wrong if isinstance(error, ExpressionFailed) else game.harm
            )
            if is_the_specs_fault:
                raise
            self._give_up_following(str(error))
        except OutOfSteps:
            self._give_up_following(OUT_OF_STEPS)
        game.typed.append(line)
        return line

    def finish(self) -> Game:
        game, player = self._game, self._player
        with suppress(OutOfSteps, ExpressionFailed):
            player.collect(None)
        with suppress(OutOfSteps):
            game.has_reached = player.has_reached() and not self._recorder.has_forbidden
        player.variables.ask_reference = None
        game.wanted_secret, game.was_followed = player.wanted_secret, self._referee is not None
        if self._search:
            game.had_choices = self._search.had_choices
            owe_texts_once(game)
        else:
            drop_lookalikes(game)
            note_unmet(game, self._recorder, self._vocabulary, self._dialect)
        has_unread_script = bool(self._scenario.input) and not player.variables["turn"]
        if has_unread_script and game.turns[-1].ending is Ending.EXITED and (game.wrong or not self._search):
            self._recorder.enter_fault(Edit(Kind.WRONG_ENDING, ending_of(READ), ending_of(END)))
            game.has_reached = False
        return game

    def _respond(self, turn: Turn) -> str | None:
        game, recorder = self._game, self._recorder
        ending, site = _ENDINGS.get(turn.ending, LIMIT), _site_of(turn)
        if ending == LIMIT and turn.ending is Ending.UNPLAYABLE:
            self._give_up_following(turn.reason)
            return None
        if ending == READ and (line := self._pass_over(turn, site)) is not None:
            return line
        speech, results = self._interpret(ending), self._results(turn, ending)
        ruling = self._consult(speech, results, turn)
        question = self._take_ruling(ruling) if ruling else self._take_unjudged(speech, results)
        if ruling and question and not game.wrong and not self._player.is_scripted:
            self._dialect.note_question(site, question.name)
        recorder.check_never(ruling.comparison.came if ruling else speech.pieces, speech.forbidden)
        if ending == READ and not self._asks_a_known_question(speech):
            game.unknown_reads[len(game.turns) - 1] = site
        recorder.held, self._pause_prompts = [], []
        if ending not in (READ, READY) or (game.wrong and _ends_in_a_flood(game)) or self._is_over():
            return None
        return self._answer(question, ending)

    def _asks_a_known_question(self, speech: Speech) -> bool:
        prompt = speech.prompt
        if self._player.question_in(prompt):
            return True
        # Where no reference tells what the game's own questions are, the spec's messages must.
        asking = (piece.role is Role.WORDING or (piece.name and piece.text.endswith(ASKING)) for piece in prompt)
        return self._search is None and bool(speech.lines[-1]) and any(asking)

    def _pass_over(self, turn: Turn, site: Hashable) -> str | None:
        """The line for a read that ends no turn: a pause, or a filter's, whose output is judged as a whole."""
        if site in self._dialect.pauses:
            if len(self._pause_prompts) < _MAX_PAUSES:
                self._pause_prompts.append(last_line(turn.text))
                self._recorder.held.append(turn.text + "\n")
                return ""
            self._game.refused_enter = True
        if not self._game.is_piped or (line := self._player.answer(None)) is None:
            return None
        self._recorder.held.append(with_line_end(turn.text))
        self._recorder.enter_answer("", line)
        self._echoes.add(normalise(line))
        return line

    def _interpret(self, ending: str) -> Speech:
        """The last turn, with those before it that were held."""
        # What a file prints when it is imported is nobody's business.
        is_import = self._game.setup.calls and self._player.call is None
        last = "" if is_import else self._game.turns[-1].text
        speech = self._vocabulary.read("".join([*self._recorder.held, last]), ending)
        self._opening = self._opening or speech
        if speech.is_unambiguous and not self._vocabulary.bare:
            return speech
        speech = without_examples(speech, self._opening) if self._search else speech
        speech = self._dialect.interpret(speech, self._opening, self._vocabulary)
        return speech.with_pieces(map(self._without_our_doing, speech.pieces))

    def _without_our_doing(self, piece: Piece) -> Piece:
        """The prompt of a pause is free, and so is an echo of what was typed."""
        if piece.lead and any(f" {piece.lead}".endswith(f" {echo} ") for echo in self._echoes):
            return replace(piece, lead="")
        if piece.is_message:
            return piece
        if piece.role is Role.UNKNOWN and (typed := self._player.variables["typed"]) and piece.text.endswith(typed):
            return replace(piece, is_echo=True)
        is_pause = piece.role is Role.LINE and piece.text in self._pause_prompts
        is_echo = piece.role is Role.TEXT and piece.text in self._echoes
        return piece.as_optional if is_pause or is_echo else piece

    def _results(self, turn: Turn, ending: str) -> Results | None:
        scenario, player = self._scenario, self._player
        if ending not in (END, READY) or not (scenario.calls or scenario.writes or scenario.exit):
            return None
        is_exact = (scenario.layout or self._spec.layout) == "exact"
        variables, is_last = dict(player.variables), not player.calls_left()
        return Results(scenario, variables, turn, player.call, is_last, is_exact, self._is_misspelt)

    def _is_misspelt(self, due: str, came: str) -> bool:
        game = self._game
        given = " ".join(filter(None, (*game.setup.args, *game.setup.files.values(), *game.typed)))
        return self._spec.wording is not None and self._templates.is_misspelt(due, came, given)

    def _consult(self, speech: Speech, results: Results | None, turn: Turn) -> Ruling | None:
        if self._referee is None:
            return None
        outcome = show_outcome(turn.outcome) if turn.outcome else ""
        clues = f"{speech.clues} {outcome} {self._foresight}"
        try:
            return self._referee.rule(Heard(speech, results, clues), lambda: self._interpret(speech.ending))
        except OutOfSteps:
            self._give_up_following(OUT_OF_STEPS)
            return None

    def _take_ruling(self, ruling: Ruling) -> Piece | None:
        """Returns the question to answer."""
        comparison = ruling.comparison
        self._recorder.enter_ruling(ruling)
        self._dialect.note_turn(comparison)
        if ruling.stop.hides_draw:
            # Once the program has said one of these, its silence here is likelier to stand for another message.
            missing = {due.topic for kind, due, _, _ in comparison.edits if due and kind is Kind.MISSING}
            self._game.turns_on |= missing - self._dialect.said_plainly
        if not ruling.is_in_step:
            self._referee = None
            return self._recorder.tell_the_player(_binding(comparison.came), comparison.came, holds_rules=False)
        return self._recorder.tell_the_player(comparison.understood, comparison.came, holds_rules=True)

    def _take_unjudged(self, speech: Speech, results: Results | None) -> Piece | None:
        """Returns the question to answer."""
        recorder = self._recorder
        recorder.enter_unjudged(speech, results.edits(None) if results else ())
        self._dialect.note_turn(taken_as_right(speech))
        if speech.ending in (CRASH, LIMIT):
            recorder.enter_fault(Edit(Kind.WRONG_ENDING, recorder.next_expected(), speech.pieces[-1]))
        question = recorder.tell_the_player(_binding(speech.compared), speech.pieces, not self._is_astray)
        if speech.ending != READ:
            return None
        question = question or self._free_prompt()
        if self._search is None and self._is_unexpected_read(speech, question):
            recorder.enter_fault(
                Edit(Kind.WRONG_ENDING, ending_of(READY if self._scenario.calls else END), speech.pieces[-1])
            )
        return question

    def _free_prompt(self) -> Piece | None:
        """A prompt that counts only for wording is answered in whatever words it came."""
        messages = self._spec.messages
        free = [name for name in messages if messages[name].wording_only and name in self._player.questions]
        known = self._dialect.questions.get(_site_of(self._game.turns[-1]))
        return self._vocabulary.piece_for(known if known and known in free else free[-1]) if free else None

    def _is_unexpected_read(self, speech: Speech, question: Piece | None) -> bool:
        if self._player.is_scripted:
            return self._player.lines_left() <= 0
        is_prompted = speech.lines[-1] != "" and any(piece.is_prompt and piece.name for piece in speech.compared)
        return question is None and not is_prompted

    def _is_over(self) -> bool:
        player, recorder = self._player, self._recorder
        if player.is_done():
            return True
        if self._is_astray and not player.values and recorder.next_expected().topic == END and player.has_reached():
            return True
        if self._game.wrong and not (player.is_scripted or self._game.setup.calls):
            is_harmless = self._game.harm is None
            turns = max(self._turns_past_a_fault, _TURNS_PAST_AN_OMISSION if is_harmless else 0)
            self._turns_left = min(self._turns_left, turns)
        self._turns_left -= 1
        if self._turns_left > 0:
            return False
        if self._search is None:
            recorder.enter_fault(Edit(Kind.WRONG_ENDING, recorder.next_expected(), ending_of(LIMIT)))
        self._leave_undecided(f"The game was still going, rightly, after {self._spec.limits.turns} turns.")
        return True

    def _answer(self, question: Piece | None, ending: str) -> str | None:
        game, player = self._game, self._player
        line = player.next_call() if ending == READY else player.answer(question)
        if line is not None:
            asked = question.name if question else shape(last_line(game.reference[-1] or game.turns[-1].text))
            self._recorder.enter_answer(asked, line)
            self._echoes.add(normalise(line))
            if self._referee:
                self._referee.search.type(line)
        return line

    def _leave_undecided(self, reason: str) -> None:
        if not self._game.wrong:
            self._game.undecided = self._game.undecided or reason

    def _give_up_following(self, reason: str) -> None:
        self._referee = None
        self._leave_undecided(reason)

    def _ask_reference(self, name: str) -> Any:
        """`candidates`, `candidate`, or a variable of the reference. Raises KeyError while it has no value."""
        search = self._referee.search if self._referee else None
        variable = (self._spec.secret or "") if name in FROM_SECRET else name
        if search is None or not (values := search.values_of(variable)):
            raise KeyError(name)
        if name in FROM_SECRET:
            self._game.guessed_at_secret = True
            # After a wrong turn the secret is only assumed, and one that the program gives away serves better.
            self._player.wanted_secret |= self._game.harm is not None
        # The middle of a range is the guess that halves it.
        return search.candidates(variable) if name == "candidates" else values[(len(values) - 1) // 2]


def _search_for(game: Game, tree: ReplayTree, vocabulary: Vocabulary) -> Search:
    setup = game.setup
    start = Start(setup.args, tuple(setup.files.items()), setup.writes, setup.calls)
    if not game.is_piped:
        return Search(tree, vocabulary, start)
    lines = tuple(line.text(game.variables) for line in game.scenario.input or ())
    return Search(tree.piped, vocabulary, (start, lines))


def _setup_of(game: Game, player: Player) -> Setup:
    scenario, variables = game.scenario, player.variables
    return Setup(
        tuple(argument.text(variables) for argument in scenario.args),
        {name: text.text(variables) for name, text in scenario.files.items()},
        tuple(written.file.text(variables) for written in scenario.writes),
        bool(scenario.calls),
    )


def _ends_in_a_flood(game: Game) -> bool:
    return len(game.turns[-1].text) > max(_FLOOD_CHARACTERS, _FLOOD_FACTOR * len(game.reference[-1] or ""))


def _binding(pieces: tuple[Piece, ...]) -> list[Piece]:
    return [piece for piece in pieces if not piece.is_optional or piece.is_prompt]


def _site_of(turn: Turn) -> Hashable:
    """What tells a read from the program's others."""
    return prompt_of(turn.text) or turn.place
