"""SplitMix64, so that cases depend on no library's generator."""

MASK = (1 << 64) - 1


class SplitMix:
    def __init__(self, state: int) -> None:
        self.state = state

    def bits(self) -> int:
        self.state = z = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & MASK
        z = ((z ^ z >> 27) * 0x94D049BB133111EB) & MASK
        return z ^ z >> 31
