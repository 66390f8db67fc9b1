# These labels are model-labelled. A model wrote the programs from the handout alone,
# without reading the grader, and checked most labels by playing the program.
plain-randint: {label: correct, what: "A flat script that seeds with the float and uses randint for the secret and the lies."}
own-generator: {label: correct, what: "Uses its own linear congruential generator and prints prompts before a bare input()."}
class-with-colours: {label: correct, what: "Uses its own seeded random.Random, colours the hints, sleeps briefly and shows the guesses left."}
choices-with-rules: {label: correct, what: "Seeds with the typed text, picks hints with weighted choices, explains the messages first and omits the tenth hint."}
shuffled-bag-history: {label: correct, what: "Seeds with a scaled integer, reshuffles a bag of truths and lies for each hint and prints a history of the hints."}
digits-recursive-echo: {label: correct, what: "Builds the secret digit by digit, decides the lies of a game in advance, echoes guesses and recurses for each turn."}
rare-lie-at-100: {label: bug, what: "Lies one time in a hundred at 100 percent, because its chance of the truth is one point too low."}
rare-truth-at-0: {label: bug, what: "Tells the truth one time in a hundred at 0 percent, because its chance of the truth is one point too high."}
coin-flip-lies: {label: bug, what: "Lies half the time for every reliability from 1 to 99."}
lies-only-at-0: {label: bug, what: "Never lies unless the reliability is 0."}
success-within-one: {label: bug, what: "Prints SUCCESS for a guess that is one away from the secret."}
false-reveal: {label: bug, what: "SN IS shows the last guess instead of the secret."}
seed-not-repeatable: {label: bug, what: "Seeds the random module but draws from an unseeded Random, so a seed does not repeat the game."}
eleven-guesses: {label: bug, what: "The game allows an eleventh guess."}
wrong-itrs: {label: bug, what: "ITRS leaves out the winning guess."}
secret-0-to-999: {label: bug, what: "The secret is drawn from 0 to 999."}
itrs-accumulates: {label: bug, what: "The list of guesses is never emptied, so ITRS includes the guesses of earlier games."}
lie-once-per-game: {label: bug, what: "Whether to lie is decided once per game, not for each hint."}
seed-truncated: {label: bug, what: "int() turns every seed into 0, so all seeds give the same games."}
range-helper: {label: correct, what: "Number line and the range that the hints suggest."}
stats: {label: correct, what: "Class, echoes settings, closing statistics in the game's words."}
