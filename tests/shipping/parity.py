"""A tiny assignment to ship."""

from tests.helpers import spec_in

SOLUTION = """\
def words_of_the_instructor(number):
    return "odd" if number % 2 else "even"

number = int(input("Number? "))
print(number, "is", words_of_the_instructor(number))
"""
SCENARIOS = """\
scenarios:
  - {id: even, title: An even number, points: 60, input: [4], expect: [4 is even]}
  - {id: odd, title: An odd number, points: 40, input: [7], expect: [7 is odd]}
"""
WITH_A_SECRET = SCENARIOS + (
    "  - {id: quokka, title: Quokka, points: 10, input: [-9173], expect: [-9173 is odd], visibility: hidden}\n"
)


def parity(folder, text=SCENARIOS, reference=SOLUTION):
    spec_in(folder / "course", text, reference)
    return str(folder / "course" / "spec.yaml")
