"""The leader's controls: walking, jumping and the abilities, as docs/simulator.md defines them."""

import math
from types import SimpleNamespace
from typing import Any

import followspec
from bodies import TIMESTEP, ZERO, Body, Box, Vector, WallDetector, add, dot, scale
from scenario import Scenario, assign

DETECTOR = WallDetector(half_width=0.175, half_height=0.3, half_depth=0.05, up=0.75, ahead=0.6)
WALKING_SPEED = 6.5
SPEEDS = {"none": WALKING_SPEED, "dash": 12.5, "shield": 5.2, "fly": 3.25, "dig": 5.2}
JUMP_SPEED = 10.0
# These two are in sixtieths of a second.
COYOTE_TIME = 3
JUMP_COOLDOWN = 10
DIG_DELAY_SECONDS = 0.92
# Each step of a flight climbs this share of the way to the flight's height.
CLIMB_RATE = 0.05

DEFAULTS = {
    "speed": WALKING_SPEED,
    "air_jumps": False,
    "flight_time": 4.0,
    "push": ZERO,
    "startdig": False,
    "flying": False,
    "shield": False,
    "dashing": False,
    "forceclosemove": False,
    "parented": False,
    "switchcooldown": 0.0,
    "switching": False,
}


class Leader(Body):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(SimpleNamespace(**followspec.entity_defaults() | DEFAULTS), DETECTOR)
        self.scenario = scenario
        self.heading = ZERO
        self.ability = "none"
        self.parented_by_scenario = False
        self.flight_height = 0.0
        self.flight_end_frame: int | None = None
        self.underground_frame: int | None = None
        self.last_grounded_frame = -math.inf
        self.last_jump_frame = -math.inf
        for path, value in scenario.leader.items():
            self.assign(path, value)

    def assign(self, path: str, value: Any) -> None:
        assign(self.entity, path, value)
        if path == "parented":
            self.parented_by_scenario = value

    def walk(self, x: float, z: float) -> None:
        self.heading = scale([x, 0, z], 1 / (math.hypot(x, z) or 1))

    def jump(self, frame: int) -> None:
        entity = self.entity
        framestep = 60 / self.scenario.fps
        has_ground = entity.onground or frame - self.last_grounded_frame <= COYOTE_TIME / framestep
        has_cooled_down = frame - self.last_jump_frame >= JUMP_COOLDOWN / framestep
        can_jump = entity.air_jumps or (has_ground and has_cooled_down)
        if can_jump and not (entity.startdig or entity.flying):
            assign(entity, "velocity.y", JUMP_SPEED)
            self.last_jump_frame = frame

    def begin_ability(self, ability: str, seconds: float) -> None:
        entity = self.entity
        self.ability = ability
        entity.startdig = ability == "dig"
        entity.digging = False
        entity.flying = ability == "fly"
        entity.shield = ability == "shield"
        entity.dashing = ability == "dash"
        entity.gravity = not entity.flying
        self.flight_end_frame = self.underground_frame = None
        if entity.flying:
            self.flight_height = entity.position[1] + 1
            duration = self.scenario.frames_in(entity.flight_time)
            self.flight_end_frame = self.scenario.frame_at(seconds) + duration
        if entity.startdig:
            self.underground_frame = self.scenario.frame_at(seconds + DIG_DELAY_SECONDS)

    def begin_frame(self, frame: int) -> None:
        if frame == self.underground_frame:
            self.entity.startdig = False
            self.entity.digging = True

    def walk_velocity(self) -> Vector:
        if self.entity.startdig:
            return ZERO
        return scale(self.heading, SPEEDS[self.ability] * self.entity.speed / WALKING_SPEED)

    def before_step(self, boxes: list[Box], camera_right: Vector) -> None:
        entity = self.entity
        if not entity.kinematic:
            entity.position = add(entity.position, entity.push, TIMESTEP)
        if any(self.heading):
            entity.detect_forward = self.heading
        x, _, z = ZERO if self._is_stopped_by_wall(boxes) else self.walk_velocity()
        y = entity.velocity[1]
        if entity.flying:
            y = (self.flight_height - entity.position[1]) * CLIMB_RATE / TIMESTEP
        entity.velocity = [x, y, z]
        rightward = dot(self.walk_velocity(), camera_right)
        if abs(rightward) > 1e-4:
            entity.flip = rightward > 0

    def after_step(self, boxes: list[Box]) -> None:
        if self.entity.flying:
            assign(self.entity, "velocity.y", 0.0)
        is_on_moving_box = any(any(boxes[index].velocity) for index in self.ground_boxes)
        self.entity.parented = self.parented_by_scenario or is_on_moving_box

    def end_frame(self, frame: int) -> None:
        if self.entity.onground:
            self.last_grounded_frame = frame

    def _is_stopped_by_wall(self, boxes: list[Box]) -> bool:
        """The game's leader stops at a wall, unless its ray meets a face that looks to +x or +z."""
        if not self.entity.hitwall:
            return False
        feet = self.entity.position
        nearest = 1.0  # The ray's length.
        looks_positive = False
        for box in boxes:
            if not box.min[1] <= feet[1] + 1e-3 <= box.max[1]:
                continue
            for axis, other in ((0, 2), (2, 0)):
                direction = self.heading[axis]
                if direction == 0:
                    continue
                face = box.min[axis] if direction > 0 else box.max[axis]
                distance = (face - feet[axis]) / direction
                across = feet[other] + distance * self.heading[other]
                if 0 <= distance <= nearest and box.min[other] <= across <= box.max[other]:
                    nearest = distance
                    looks_positive = direction < 0
        return not looks_positive
