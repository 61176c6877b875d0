"""A maze as a graph, and the preparation that both maze peers are given."""

from collections import deque


class Maze:
    """Cells are numbered row by row, and `neighbours` holds the floor cells only."""

    def __init__(self, grid: list[str], steps: int) -> None:
        self.columns, self.steps = len(grid[0]), steps
        marks = "".join(grid)
        self.start, self.door = marks.index("S"), marks.index("D")
        self.neighbours: dict[int, list[int]] = {v: [] for v, m in enumerate(marks) if m != "X"}
        for cell, near in self.neighbours.items():
            right = [cell + 1] if (cell + 1) % self.columns else []
            for other in [*right, cell + self.columns]:
                if other in self.neighbours:
                    near.append(other)
                    self.neighbours[other].append(cell)

    def distances(self, source: int) -> dict[int, int]:
        distance, queue = {source: 0}, deque([source])
        while queue:
            cell = queue.popleft()
            for other in self.neighbours[cell]:
                if other not in distance:
                    distance[other] = distance[cell] + 1
                    queue.append(other)
        return distance

    def trim(self) -> None:
        """Keeps the cells on some path from S to D: the block of an added edge between them."""
        start, door = self.start, self.door
        if door not in self.distances(start):
            self.neighbours = {start: [], door: []}
            return
        number, low, kept = {start: 0, door: 1}, {door: 0}, [start, door]
        stack = [(door, start, iter(self.neighbours[door]), 1)]
        while stack:
            cell, parent, rest, position = stack[-1]
            other = next(rest, None)
            if other is None:
                stack.pop()
                if stack:
                    if low[cell] >= number[parent]:
                        del kept[position:]
                    low[parent] = min(low[parent], low[cell])
            elif other not in number:
                number[other] = low[other] = len(number)
                stack.append((other, cell, iter(self.neighbours[other]), len(kept)))
                kept.append(other)
            elif other != parent:
                low[cell] = min(low[cell], number[other])
        keep = set(kept)
        self.neighbours = {v: [w for w in self.neighbours[v] if w in keep] for v in sorted(keep)}

    def is_plainly_impossible(self) -> bool:
        """By distance, parity or the number of cells."""
        shortest = self.distances(self.start).get(self.door)
        if shortest is None or not shortest <= self.steps < len(self.neighbours):
            return True
        return (self.steps - shortest) % 2 == 1
