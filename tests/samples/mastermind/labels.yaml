# These labels are model-labelled. A model wrote the programs from the handout alone,
# without reading the grader, and checked most labels by playing the program.
choices-with-rules: {label: correct, what: "Draws with choices, explains the pegs in an introduction and counts whites colour by colour."}
printed-lists-bare-input: {label: correct, what: "Draws with randint indexes, prints Python lists, gives feedback on the win and prints prompts before a bare input()."}
class-with-colours: {label: correct, what: "Draws from its own random.Random, shuffles the pegs, colours the code, sleeps briefly and numbers the rounds."}
secrets-with-board: {label: correct, what: "Draws with secrets.choice, separates pegs with commas and reprints a board of earlier guesses and pegs."}
numbers-and-echo: {label: correct, what: "Keeps colours as numbers drawn with int(random() * 6), echoes each guess and prints the rounds left."}
shuffle-each-peg: {label: correct, what: "Reshuffles the colours for each position, recurses for each round and adds a line that counts the pegs."}
white-for-any-present-colour: {label: bug, what: "Gives a white for every misplaced colour that occurs anywhere in the code, even if it is already paired."}
white-reuses-code-position: {label: bug, what: "Sets the blacks aside but lets one remaining code position earn several whites."}
medium-plays-nine: {label: bug, what: "Announces 10 rounds on medium but plays 9."}
win-not-noticed: {label: bug, what: "Compares a list with a tuple, so the right guess gets four blacks and the game goes on."}
constant-code: {label: bug, what: "Seeds its generator with a fixed number, so every run has the same code."}
code-never-repeats: {label: bug, what: "Draws with sample, so no colour occurs twice in the code."}
invalid-guess-uses-round: {label: bug, what: "An invalid guess uses up a round."}
five-colours-accepted: {label: bug, what: "Accepts more than four colours and scores the first four."}
black-white-swapped: {label: bug, what: "Prints white for the right place and black for the wrong place."}
wrong-code-revealed: {label: bug, what: "After a loss it shows the third colour of the code in the fourth place too."}
last-round-win: {label: bug, what: "Cracking the code in the last round prints Out of rounds instead of the win."}
never-orange: {label: bug, what: "randrange(5) never puts orange in the code."}
substring-colour: {label: bug, what: "Colours are checked with `in` on one string, so parts of words such as \"yell\" or \"gree\" count as valid."}
banners-secrets: {label: correct, what: "Secrets module, dashed banners around messages, round number in front of the prompt."}
invalid-on-last: {label: bug, what: "An invalid guess in the last round ends the game."}
