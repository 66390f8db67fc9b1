"""Ways to disguise a copy, and a large class of students who all follow one handout closely."""

import ast
import builtins
import random


def disguise(source, seed=0, edits=0):
    """New names, comments, layout and order of functions; and `edits` statements slipped in."""
    chance = random.Random(seed)
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    fields = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name", ast.ClassDef: "name", ast.Attribute: "attr"}
    chosen = {
        getattr(node, fields[type(node)])
        for node in nodes
        if type(node) in fields and not isinstance(getattr(node, "ctx", None), ast.Load)
    } - {"__init__", *dir(builtins)}
    names = {name: f"thing_{seed}_{index}" for index, name in enumerate(sorted(chosen))}
    for node in nodes:
        if type(node) in fields:
            name = getattr(node, fields[type(node)])
            setattr(node, fields[type(node)], names.get(name, name))
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]
        if isinstance(node, ast.FunctionDef):
            node.body.insert(0, ast.Expr(ast.Constant("My own work.")))
    places = [index for index, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)]
    for index, function in zip(places, [tree.body[index] for index in reversed(places)], strict=True):
        tree.body[index] = function
    bodies = [node.body for node in nodes if isinstance(node, ast.FunctionDef | ast.While | ast.For | ast.If)]
    for _ in range(edits):
        body = chance.choice(bodies)
        body.insert(chance.randrange(len(body) + 1), ast.parse(f"spare = {chance.randrange(10**6)}").body[0])
    lines = ast.unparse(tree).replace("    ", "\t").split("\n")
    return "# NAME: Somebody Else\n" + "".join(line + chance.choice(["\n", "\n\n", "  # mine\n"]) for line in lines)


def handout_follower(seed):
    """A guessing game made of the small choices that the handout leaves, most of them made the usual way."""
    chance = random.Random(seed)

    def pick(*ways):
        return chance.choices(ways, [1 / rank for rank in range(1, len(ways) + 1)])[0]

    def indented(lines):
        return ["    " + line for line in lines]

    def say(text):
        return [f'print("{text}")', *pick([], [], [], [], [], ["print()"], [f'print("{"-=*"[seed % 3] * 9}")'])]

    ask = pick(
        ['most = int(input("How many guesses do I get? "))'],
        ['print("How many guesses do I get?")', "most = int(input())"],
        ['most = input("How many guesses do I get? ")', "most = int(most)"],
    )
    start = ["low = 1", "high = 100", "tries = 0"]
    stop = pick(["break"], ["return"], ["over = True", "break"], ['print("Thanks for playing!")', "return"])
    guess = pick("(low + high) // 2", "random.randint(low, high)", "int((low + high) / 2)", "(high + low) // 2")
    question = pick(
        'print(f"My guess is {guess}. Is it higher, lower, or the same?")',
        'print("My guess is " + str(guess) + ". Is it higher, lower, or the same?")',
        'print("My guess is", guess, ". Is it higher, lower, or the same?")',
    )
    read = pick("input(\"Enter 'higher', 'lower' or 'same': \").strip().lower()", "input().lower()", 'input("> ")')
    step = pick(*[([], ["tries += 1"], []), (["tries += 1"], [], []), ([], [], ["tries += 1"])])
    again = pick([], ["continue"])
    branches = [
        ("same", say("Too easy!") + stop),
        ("higher", ["low = guess + 1", *step[2], *again]),
        ("lower", ["high = guess - 1", *step[2], *again]),
        ("sorry, i gave the wrong instructions", say("It's okay! Let's play again sometime!") + stop),
    ]
    choices = []
    for index in pick((0, 1, 2, 3), (1, 2, 0, 3), (0, 3, 1, 2), (2, 1, 0, 3)):
        choices += [f'{"elif" if choices else "if"} answer == "{branches[index][0]}":', *indented(branches[index][1])]
    restart = say("It's alright, to err is to a human and not a computer!") + pick(ask + start, start + ask)
    choices += ["else:", *indented(restart + pick([], ["continue"]))]
    oops = [f"if {pick('low > high', 'high < low', 'low >= high', 'not low <= high')}:"]
    oops += indented(say("Oops, it seems like you made a mistake") + stop)
    turn = [f"guess = {guess}", *step[0], question, f"answer = {read}", *choices, *step[1]]
    ending = [
        pick("if tries == most:", "else:", "if tries >= most:", 'if tries == most and answer != "same":'),
        *indented(say("I give up. What was the answer?")),
        "    " + pick('input("Enter your number: ")', 'number = input("Enter your number: ")', "int(input())"),
        *indented(say("Well Played! I will win next time")),
    ]
    body = [
        *say("PA04: Guessing Game"),
        *say("Think of a number between 1 and 100, and I will try to guess it!"),
        *pick(start + ask, ask + start),
        f"while {pick('tries < most', 'most > tries', 'tries != most', 'tries <= most - 1')}:",
        *indented(pick(oops + turn, turn + oops)),
        *ending,
        *say("Thanks for playing!"),
    ]
    call = pick(["guess_number_game()"], ['if __name__ == "__main__":', "    guess_number_game()"], [])
    return "\n".join(["import random", "def guess_number_game():", *indented(body), *call, ""])
