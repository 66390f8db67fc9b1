# These labels are model-labelled and the students are fictional: a model wrote
# every program and reflection from the PA04 handout, without seeing the grader.
#
# label: correct, bug, wording, no-start, ignores-input or paperwork.
# items: the topics that should lose points. A bug's own topic comes first; any
#        others are further effects of the same bug that show in the conversation.
abe-alpaca: {label: bug, items: [sorry], what: "Guesses the midpoint and compares the lower-cased answer with the capitalised Sorry sentence, so Sorry restarts the game."}
ada-aardvark: {label: correct, items: [], what: "Guesses the floor midpoint, uses the suggested prompt, restarts with continue and gives up when the contradiction comes on the last guess."}
ari-armadillo: {label: wording, items: [wording], what: "Plays correctly but writes \"Thank you for playing!\" and \"How many guesses do I have?\"."}
bea-bison: {label: correct, items: [], what: "Scales random.random() to the bounds, sleeps between lines and ends every path with quit()."}
bo-badger: {label: bug, items: [narrows-higher, contradiction], what: "Guesses at random and sets the lower bound to the guess without +1, so it can repeat a guess after \"higher\" and miss a contradiction."}
bram-beaver: {label: bug, items: [win, last-guess-win], what: "Guesses the midpoint and breaks before its \"Too easy!\" line, so a win prints only the thanks."}
cal-coyote: {label: correct, items: [], what: "Keeps a list of the possible numbers, samples from it and reports how many are left; the function is never called."}
cleo-capybara: {label: wording, items: [wording], what: "Plays correctly but misspells two messages (\"To easy!\" and \"you made a misteak\")."}
cora-cricket: {label: bug, items: [restart-attempts], what: "Guesses the midpoint and does not reset the attempts after an invalid answer."}
dara-dolphin: {label: paperwork, items: [comments, sample-output], what: "Plays correctly but has no comments beyond the header and no pasted output."}
dev-dingo: {label: correct, items: [], what: "Counts up from the lower bound in a for loop and gives up when the contradiction comes on the last guess."}
dina-dormouse: {label: bug, items: [last-number], what: "Guesses at random and says Oops when lower == upper instead of guessing the one number left."}
edie-egret: {label: paperwork, items: [header], what: "Plays correctly but leaves the handout's placeholders for name, id and assignment in the header."}
eli-elk: {label: bug, items: [reaches-all, last-number], what: "Guesses at random with an upper bound that starts at 99, so 100 is never guessed and an honest player holding it gets Oops."}
ezra-emu: {label: bug, items: [thanks], what: "Guesses at random and restarts by recursion, so the thanks is printed twice after a restart."}
faye-flamingo: {label: bug, items: [range], what: "Guesses the midpoint with a lower bound that starts at 0, so it guesses 0 when the player holds 1."}
finn-ferret: {label: no-start, items: [opening, asks-count, guesses, win, last-number, range, narrows-higher, narrows-lower, reaches-all, guess-count, last-guess-win, gives-up, sorry, restart, restart-count, restart-bounds, restart-attempts, contradiction, thanks, ends, wording], what: "A missing colon after an elif is a syntax error, so nothing runs."}
flo-falcon: {label: paperwork, items: [reflection], what: "Plays correctly but the reflection is only 60 words long."}
gia-gecko: {label: correct, items: [], what: "Guesses the ceiling midpoint with ANSI colours, blank lines and extra status lines."}
greta-gazelle: {label: bug, items: [sorry, thanks, ends], what: "Guesses at random and, after Sorry, enters a state that nothing handles, so it loops for ever without printing."}
gus-gopher: {label: bug, items: [last-guess-win], what: "Guesses the midpoint and tests only the attempt count after the loop, so a win on the last guess also gives up."}
hana-hedgehog: {label: wording, items: [wording], what: "Plays correctly but rewords the invalid-answer message to \"It's alright, to err is human and not a computer!\"."}
hugo-heron: {label: correct, items: [], what: "Guesses the midpoint and prints every message one letter at a time like a typewriter."}
ines-ibex: {label: correct, items: [], what: "Plays each turn by recursion, restarts without the banner and says Oops when the contradiction comes on the last guess."}
ivo-iguana: {label: bug, items: [contradiction, range], what: "Guesses the midpoint and never checks for crossed bounds, so it keeps guessing after a contradiction, even guessing 0."}
jo-jaguar: {label: ignores-input, items: [asks-count, guesses, win, last-number, narrows-higher, narrows-lower, reaches-all, guess-count, last-guess-win, gives-up, sorry, restart, restart-count, restart-bounds, restart-attempts, contradiction], what: "Never calls input() and prints every expected line in a fixed order."}
jun-jackal: {label: bug, items: [reaches-all, last-number, ends], what: "Uses randrange with its open end, so it never guesses the upper bound and crashes when one number is left."}
kai-koala: {label: wording, items: [wording], what: "Plays correctly but changes the capitals in three messages (\"too easy!\", \"Well played!\", \"Thanks For Playing!\")."}
kira-kiwi: {label: correct, items: [], what: "Counts down from the upper bound and reads every answer with sys.stdin.readline()."}
lena-lemur: {label: correct, items: [], what: "Uses randint under a __main__ guard, passes the question to input(), prints curly apostrophes and leaves by return."}
leo-llama: {label: bug, items: [thanks], what: "Guesses the midpoint and leaves out the thanks after the Sorry ending."}
mei-meerkat: {label: no-start, items: [opening, asks-count, guesses, win, last-number, range, narrows-higher, narrows-lower, reaches-all, guess-count, last-guess-win, gives-up, sorry, restart, restart-count, restart-bounds, restart-attempts, contradiction, thanks, ends, wording], what: "One line is indented by a stray space, an indentation error, so nothing runs."}
milo-marmot: {label: bug, items: [guess-count], what: "Guesses the midpoint and loops while attempts <= the limit, so it takes one guess too many."}
ned-narwhal: {label: bug, items: [restart-bounds], what: "Guesses at random and resets only the lower bound after an invalid answer."}
nia-newt: {label: bug, items: [narrows-lower, contradiction], what: "Guesses the floor midpoint and sets the upper bound to the guess without -1, which shows only on a contradiction, where it repeats a guess already answered \"lower\" instead of saying Oops."}
omar-otter: {label: correct, items: [], what: "Uses secrets.randbelow, a dictionary of state and sys.exit(), with no thanks after Oops."}
opal-ocelot: {label: bug, items: [gives-up], what: "Guesses at random and prints \"Enter your number: \" without reading the answer after giving up."}
paz-pelican: {label: correct, items: [], what: "Guesses a third of the way up the range, keeps its messages in constants and prints curly apostrophes."}
pia-puffin: {label: bug, items: [narrows-higher, narrows-lower], what: "Updates its bounds but always guesses randint(1, 100), so its guesses ignore the hints."}
quinn-quokka: {label: no-start, items: [opening, asks-count, guesses, win, last-number, range, narrows-higher, narrows-lower, reaches-all, guess-count, last-guess-win, gives-up, sorry, restart, restart-count, restart-bounds, restart-attempts, contradiction, thanks, ends, wording], what: "The function's first line uses lower-case false, a NameError before any output."}
ravi-reindeer: {label: correct, items: [], what: "Uses randrange with a closed range and calls exit() after Oops without thanks."}
rosa-raccoon: {label: bug, items: [range, contradiction], what: "Guesses with randint and an upper bound that starts at 101, so it sometimes guesses 101."}
sami-stoat: {label: bug, items: [gives-up, thanks, ends], what: "Guesses at random and crashes with a TypeError after reading the answer when it gives up."}
suki-salamander: {label: correct, items: [], what: "Clears the screen with os.system, waits for Enter to start and then guesses the midpoint."}
tess-tapir: {label: bug, items: [restart-count], what: "Guesses at random and asks for a new count after an invalid answer but keeps the old one."}
theo-toucan: {label: correct, items: [], what: "Uses random.choice, never calls the function, and restarts by recursion with the banner shown again."}
uma-urchin: {label: bug, items: [ends], what: "Guesses the midpoint and never leaves its outer loop, so it asks for a count again after the thanks."}
vera-vicuna: {label: paperwork, items: [reflection], what: "Plays correctly but hands in no reflection PDF."}
vik-vole: {label: bug, items: [narrows-higher, reaches-all, last-number], what: "Guesses the midpoint and raises the lower bound by 2, so it skips the number just above a guess and says Oops to honest players."}
wes-wombat: {label: correct, items: [], what: "Uses randint, asks again for a count that is no number, and waits for Enter after the thanks."}
wren-walrus: {label: wording, items: [wording], what: "Plays correctly but changes punctuation: no comma in the guess question or after \"100\", and full stops added to two messages."}
xena-xerus: {label: bug, items: [restart, restart-count], what: "Guesses the midpoint and, after an invalid answer, resets the game without asking for the count again."}
yara-yabby: {label: bug, items: [guess-count], what: "Guesses at random in range(1, limit), so it takes one guess too few."}
yuri-yak: {label: ignores-input, items: [win, last-number, narrows-higher, narrows-lower, reaches-all, guess-count, last-guess-win, gives-up, sorry, restart, restart-count, restart-bounds, restart-attempts, contradiction], what: "Calls input() but discards every answer, always guessing 50, 75, 62 and 68 and then printing \"Too easy!\"."}
zed-zebu: {label: bug, items: [contradiction, ends], what: "Guesses the midpoint and uses continue after Oops, so a contradiction prints Oops for ever."}
zoe-zebra: {label: correct, items: [], what: "Walks a shuffled list of 1 to 100 and restarts by an outer loop that shows the banner again."}
