"""Two other ways to the solver's answers. They read the events themselves, and share no code with it."""

from itertools import combinations, product

from pysat.card import CardEnc, EncType
from pysat.solvers import Solver

from games.rules import events as e


def statements(view):
    """(holder, cards, whether it has any of them), and the wrong accusations."""
    said = [(view.seat, (card,), True) for card in view.hand]
    wrong, asked = [], ()
    for event in view.events:
        match event:
            case e.Suggested():
                asked = event.cards
            case e.Passed() | e.Disproved():
                said.append((event.seat, asked, isinstance(event, e.Disproved)))
            case e.Shown():
                said.append((event.seat, (event.card,), True))
            case e.Peeked():
                said += [("envelope", (card,), True) for card in event.cards]
            case e.Accused(correct=False):
                wrong.append(event.cards)
    return said, wrong


def every_deal(view):
    """By brute force: holder -> cards."""
    said, wrong = statements(view)

    def fits(holder, hand):
        return all(any(card in hand for card in cards) == has for who, cards, has in said if who == holder)

    def deal(cards, sizes):
        if not sizes:
            yield {}
            return
        (holder, size), *others = sizes
        for hand in combinations(sorted(cards), size):
            if fits(holder, hand):
                yield from ({holder: hand, **rest} for rest in deal(cards - set(hand), others))

    cards = set(view.edition.cards) - set(view.table.face_up)
    for envelope in product(*view.edition.decks.values()):
        if cards.issuperset(envelope) and envelope not in wrong and fits("envelope", envelope):
            for hands in deal(cards - set(envelope), list(view.table.hand_sizes.items())):
                yield {"envelope": envelope, "face_up": view.table.face_up, **hands}


def sat_grid(view, reuse_models=True):
    """By python-sat: (card, holder) -> whether it has the card, for each cell that is certain."""
    holders = (*view.table.hand_sizes, "envelope")
    cards = [card for card in view.edition.cards if card not in view.table.face_up]
    cell = {pair: at for at, pair in enumerate(product(cards, holders), 1)}
    said, wrong = statements(view)
    with Solver(name="minisat22") as solver:
        ones = [[cell[card, holder] for holder in holders] for card in cards]
        ones += [[cell[card, "envelope"] for card in deck if card in cards] for deck in view.edition.decks.values()]
        for literals in ones:
            solver.append_formula([literals, *([-a, -b] for a, b in combinations(literals, 2))])
        top = len(cell)
        for holder, size in view.table.hand_sizes.items():
            formula = CardEnc.equals([cell[card, holder] for card in cards], size, top, encoding=EncType.seqcounter)
            solver.append_formula(formula.clauses)
            top = max(top, formula.nv)
        for holder, named, has in said:
            literals = [cell[card, holder] for card in named if card in cards]
            solver.append_formula([literals] if has else [[-literal] for literal in literals])
        solver.append_formula([-cell[c, "envelope"] for c in named] for named in wrong if set(named) <= set(cards))
        possible, grid = set(), {}
        for pair, variable in cell.items():
            for literal in (variable, -variable):
                if literal in possible:
                    continue
                if not solver.solve([literal]):
                    grid[pair] = literal < 0
                    break
                if reuse_models:
                    possible.update(solver.get_model()[: len(cell)])
        return grid
