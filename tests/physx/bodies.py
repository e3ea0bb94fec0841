"""Bodies, boxes and vectors: the state that the frame loop and the physics share."""

import math
from collections import Counter
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import NamedTuple

# A list, as in JSON and TOML. Vectors are shared, so none is ever changed in place.
Vector = list[float]
ZERO: Vector = [0.0, 0.0, 0.0]

TIMESTEP = 0.02
# The ground sensor is a disc at the feet.
GROUND_SENSOR_RADIUS = 0.375
GROUND_SENSOR_HALF_HEIGHT = 0.05


def add(a: Vector, b: Vector, times: float = 1.0) -> Vector:
    return [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times]


def scale(vector: Vector, factor: float) -> Vector:
    return add(ZERO, vector, factor)


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@dataclass
class Box:
    min: Vector
    max: Vector
    velocity: Vector = field(default_factory=ZERO.copy)
    name: str | None = None

    def centre(self) -> Vector:
        return [(low + high) / 2 for low, high in zip(self.min, self.max, strict=True)]

    def half_size(self) -> Vector:
        return [(high - low) / 2 for low, high in zip(self.min, self.max, strict=True)]


class WallDetector(NamedTuple):
    """A box-shaped trigger in front of a body, turned to its `detect_forward`."""

    half_width: float
    half_height: float
    half_depth: float
    up: float
    ahead: float


@dataclass(eq=False)
class Body:
    """A character's capsule, with its position at its feet."""

    # Its fields, under the names that records and scenarios use.
    entity: SimpleNamespace
    detector: WallDetector
    friction: float = 0.0
    # Indices of the boxes that the ground sensor touches.
    ground_boxes: set[int] = field(default_factory=set)

    def set_sensors(self, ground_boxes: set[int], hitwall: bool) -> None:
        self.ground_boxes = ground_boxes
        self.entity.onground = bool(ground_boxes)
        self.entity.hitwall = hitwall

    def sense(self, boxes: list[Box]) -> None:
        """Reads both sensors analytically, since PhysX reports no trigger before its first step."""
        ground_boxes = {index for index, box in enumerate(boxes) if self._stands_on(box)}
        self.set_sensors(ground_boxes, any(self._detects(box) for box in boxes))

    def _stands_on(self, box: Box) -> bool:
        feet = self.entity.position
        x, y, z = (max(box.min[i] - feet[i], 0, feet[i] - box.max[i]) for i in range(3))
        return math.hypot(x, z) <= GROUND_SENSOR_RADIUS and y <= GROUND_SENSOR_HALF_HEIGHT

    def _detects(self, box: Box) -> bool:
        """The separating axis test, on the box's three axes and the detector's other two."""
        width, height, depth, up, ahead = self.detector
        fx, _, fz = self.entity.detect_forward
        hx, hy, hz = box.half_size()
        centre = add(self.entity.position, [fx * ahead, up, fz * ahead])
        dx, dy, dz = add(box.centre(), centre, -1)
        return (
            abs(dy) <= hy + height
            and abs(dx) <= hx + depth * abs(fx) + width * abs(fz)
            and abs(dz) <= hz + depth * abs(fz) + width * abs(fx)
            and abs(dx * fx + dz * fz) <= depth + hx * abs(fx) + hz * abs(fz)
            and abs(dx * fz - dz * fx) <= width + hx * abs(fz) + hz * abs(fx)
        )


@dataclass(eq=False, kw_only=True)
class Follower(Body):
    kind: str
    follows: str
    fired: Counter[str] = field(default_factory=Counter)
    jumps: int = 0
    max_distance: float = 0.0
