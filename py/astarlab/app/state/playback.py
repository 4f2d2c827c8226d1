"""Which step of the search is shown, and how fast the steps follow each other."""

from dataclasses import dataclass

USUAL_SPEED = 5  # the slider goes from 0 to 10
STILL_AFTER = 0.15  # seconds without a change


@dataclass
class Playback:
    steps: int = 0
    position: float = 0.0
    chosen: int | None = None  # the step that the user went to; None is the end, wherever that is
    within: float | None = None  # the range that they chose in place of a step
    is_playing: bool = False
    speed: int = USUAL_SPEED
    is_racing: bool = False  # the steps change too fast to be read
    _last_step: int = 0
    _still_for: float = STILL_AFTER

    @property
    def step(self) -> int:
        return int(self.position)

    @property
    def is_still(self) -> bool:
        return not self.is_playing and self._still_for >= STILL_AFTER

    @property
    def steps_per_second(self) -> float:
        """At the usual speed a long search takes about ten seconds. The slowest is one a second."""
        usual = max(self.steps / 10, 1.25)
        if self.speed >= USUAL_SPEED:
            return usual * 2 ** ((self.speed - USUAL_SPEED) * 0.8)
        slowest = min(1.0, usual / 3)
        return float(slowest * (usual / slowest) ** (self.speed / USUAL_SPEED))

    def load(self, steps: int, step: int | None) -> None:
        """Show a step of a new search. That is no choice of the user's."""
        self.steps, self.is_playing = steps, False
        self.position = self._last_step = steps if step is None else min(step, steps)

    def seek(self, step: int) -> None:
        self.is_playing = False
        self._go_to(step)

    def toggle(self) -> None:
        self._go_to(0 if not self.is_playing and self.step == self.steps else self.position)
        self.is_playing = not self.is_playing and self.steps > 0

    def tick(self, seconds: float) -> None:
        if self.is_playing:
            # A tab that comes back from the background goes on where it was.
            self._go_to(self.position + min(seconds, 0.25) * self.steps_per_second)
            self.is_playing = self.step < self.steps
        self._still_for += seconds
        if self.step != self._last_step:
            self.is_racing = abs(self.step - self._last_step) > 1 and self._still_for < STILL_AFTER
            self._last_step, self._still_for = self.step, 0.0
        elif self._still_for >= STILL_AFTER:
            self.is_racing = False

    def _go_to(self, position: float) -> None:
        self.position, self.within = min(max(position, 0), self.steps), None
        self.chosen = None if self.step == self.steps else self.step
