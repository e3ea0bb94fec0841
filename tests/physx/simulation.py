"""The frame loop of docs/simulator.md, with PhysX as the physics and `followspec step` as the
followers. It is written independently of the Rust simulator, so that each can check the other.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np

import followspec
from bodies import TIMESTEP, ZERO, Body, Box, Follower, Vector, WallDetector, add, scale
from errors import UnsupportedError
from leader import Leader
from physics import Physics
from scenario import CHOMPY, Scenario, Table, assign, choice

# The state at the end of a frame: for each body's name, the values that a condition can read.
Frame = dict[str, dict[str, Any]]

DETECTOR = WallDetector(half_width=0.4, half_height=0.35, half_depth=0.15, up=0.5, ahead=0.65)
# That of Unity's default material. A body has it only while it rests on the ground.
GROUND_FRICTION = 0.6
PROBE_LENGTH = 2.5
# The simulator's floor is endless, and this one is a box.
FLOOR_HALF_WIDTH = 2048
FLOOR_DEPTH = 64
PLAYER_FIELDS = (
    *("position", "flip", "digging", "startdig", "flying", "shield", "dashing"),
    *("forceclosemove", "parented", "switchcooldown"),
)


def simulate(scenario: Scenario, nudge: float = 0.0) -> list[Frame]:
    """Plays the scenario, with every body's start moved by `nudge` in x and z."""
    with followspec.step_process(scenario.reading_flags) as step:
        simulation = _Simulation(scenario, step, nudge)
        return [simulation.run_frame() for _ in range(scenario.frames_in(scenario.seconds))]


@dataclass
class _Camera:
    yaw: float = 0.0
    pitch: float = 10.0

    def level_forward(self) -> Vector:
        yaw = math.radians(self.yaw)
        return [math.sin(yaw), 0, math.cos(yaw)]

    def right(self) -> Vector:
        x, _, z = self.level_forward()
        return [z, 0, -x]

    def record(self, leader_position: Vector) -> followspec.Json:
        x, _, z = level_forward = self.level_forward()
        pitch = math.radians(self.pitch)
        return {
            "position": add(add(leader_position, level_forward, -8.25), [0, 2.25, 0]),
            "forward": [x * math.cos(pitch), -math.sin(pitch), z * math.cos(pitch)],
            "right": self.right(),
            "level_forward": level_forward,
        }


class _Simulation:
    def __init__(self, scenario: Scenario, step: followspec.Step, nudge: float) -> None:
        self.scenario = scenario
        self.step = step
        self.frame = 0
        self.physics_steps = 0
        self.framestep = float(60 / scenario.fps)
        self.acts: defaultdict[int, list[Table]] = defaultdict(list)
        for act in scenario.acts:
            self.acts[scenario.frame_at(act["at"])].append(act)

        self.world = SimpleNamespace(**{"pause": False} | scenario.world)
        self.camera = _Camera(**scenario.camera)
        self.boxes = [Box(**table) for table in scenario.boxes]
        if scenario.floor:
            width = FLOOR_HALF_WIDTH
            self.boxes.append(Box([-width, -FLOOR_DEPTH, -width], [width, 0, width]))

        self.leader = Leader(scenario)
        self.followers = {name: self._create_follower(name) for name in scenario.followers}
        self.bodies: dict[str, Body] = {"leader": self.leader, **self.followers}
        followers = self.followers.values()
        self.members = [body.entity for body in followers if body.kind == "party"]
        self.guests = [body.entity for body in followers if body.kind == "temp"]
        # A gathering moves Chompy a frame later than the members. The key is that frame.
        self.delayed_moves: dict[int, tuple[SimpleNamespace, Vector]] = {}

        for body in self.bodies.values():
            body.entity.position = add(body.entity.position, [1, 0, 1], nudge)
            body.sense(self.boxes)
        self.physics = Physics(list(self.bodies.values()), self.boxes)

    def _create_follower(self, name: str) -> Follower:
        keys = dict(self.scenario.followers[name])
        kind, follows = keys.pop("kind"), keys.pop("follows")
        # Its target may come later in the file, and so not exist yet.
        target = self.leader if follows == "leader" else self._create_follower(follows)
        entity = SimpleNamespace(**followspec.entity_defaults())
        entity.position = add(target.entity.position, [-1, 0, 0])
        for path, value in keys.items():
            assign(entity, path, value)
        return Follower(entity, DETECTOR, kind=kind, follows=follows)

    def run_frame(self) -> Frame:
        self.frame += 1
        self.leader.begin_frame(self.frame)
        if self.frame == self.leader.flight_end_frame:
            self._use_ability("none", float(self.frame / self.scenario.fps))
        for act in self.acts[self.frame]:
            self._apply_act(act)

        while self.physics_steps < 50 * self.frame // self.scenario.fps:
            self.physics_steps += 1
            self._call_followers("fixed_update")
            if not self.world.pause:
                self._step_physics()

        if self.frame in self.delayed_moves:
            chompy, position = self.delayed_moves.pop(self.frame)
            chompy.position = position
        self._run_switch()
        self._call_followers("late_update")

        self.leader.end_frame(self.frame)
        self._choose_friction()
        return self._snapshot()

    # Acts

    def _apply_act(self, act: Table) -> None:
        leader = self.leader.entity
        if "warp" in act:
            leader.position = act["warp"]
        for name, path, value in act["set"]:
            self._assign(name, path, value)
        if "ability" in act:
            self._use_ability(choice(act["ability"]), act["at"])
        if act.get("switch") and self.members and not leader.switching:
            leader.switching = True
            leader.switchcooldown = 15.0
        if "walk" in act:
            self.leader.walk(*act["walk"])
        if act.get("jump"):
            self.leader.jump(self.frame)

    def _assign(self, name: str, path: str, value: Any) -> None:
        if name == "leader":
            self.leader.assign(path, value)
            return
        owners: dict[str | None, object] = {"world": self.world, "camera": self.camera}
        owners |= {name: body.entity for name, body in self.followers.items()}
        owners |= {box.name: box for box in self.boxes}
        assign(owners[name], path, value)

    def _use_ability(self, ability: str, seconds: float) -> None:
        """`chain.end-ability`, and then the start of the new ability."""
        if ability == self.leader.ability:
            return
        if self.leader.entity.flying or self.leader.entity.digging:
            self._gather()
            for member in self.members:
                member.gravity = True
                member.kinematic = member.overrideanim = member.onground = False
                member.spin = ZERO
                member.animstate = 0
        if ability == "shield":
            self._gather()
        self.leader.begin_ability(ability, seconds)

    def _gather(self) -> None:
        """`chain.gather`, without *all*."""
        position, level_forward = self.leader.entity.position, self.camera.level_forward()
        for member in self.members:
            member.position = add(position, level_forward, 0.025)
            member.velocity = ZERO
        if chompy := next((guest for guest in self.guests if guest.animid == CHOMPY), None):
            chompy.forcemove = False
            self.delayed_moves[self.frame + 1] = (chompy, add(position, level_forward, 0.3))

    def _run_switch(self) -> None:
        """`chain.run-switch`. A `switchcooldown` that the scenario gives only runs down."""
        leader = self.leader.entity
        # The model subtracts in single precision, which decides the frame on which this reaches 0.
        remaining = float(np.float32(leader.switchcooldown) - np.float32(self.framestep))
        if not leader.switching:
            if leader.switchcooldown > 0:
                leader.switchcooldown = max(0.0, remaining)
        elif leader.switchcooldown > 0:
            leader.switchcooldown = remaining
            for member in self.members:
                member.spin = [0.0, 20.0 if member.flip else -20.0, 0.0]
        else:
            leader.switching = False
            leader.switchcooldown = 0.0
            for member in reversed(self.members):
                member.animid, leader.animid = leader.animid, member.animid
                member.spin = ZERO
                member.hitwall = False

    # Physics

    def _step_physics(self) -> None:
        self._move_boxes()
        self.leader.before_step(self.boxes, self.camera.right())
        self.physics.step()
        self.leader.after_step(self.boxes)
        for body in self.bodies.values():
            x, _, z = body.entity.position
            if self.scenario.floor and max(abs(x), abs(z)) > FLOOR_HALF_WIDTH:
                raise UnsupportedError(f"a body beyond the floor's edge at ±{FLOOR_HALF_WIDTH}")

    def _move_boxes(self) -> None:
        """A moving box carries each body whose ground sensor touches it, as the game's do."""
        for index, box in enumerate(self.boxes):
            if not any(box.velocity):
                continue
            box.min = add(box.min, box.velocity, TIMESTEP)
            box.max = add(box.max, box.velocity, TIMESTEP)
            for body in self.bodies.values():
                is_held_still = body is self.leader and body.entity.kinematic
                if index in body.ground_boxes and not is_held_still:
                    body.entity.position = add(body.entity.position, box.velocity, TIMESTEP)

    def _choose_friction(self) -> None:
        for body in self.bodies.values():
            entity = body.entity
            if body is self.leader:
                is_at_rest = not any(self.leader.walk_velocity())
            else:
                is_at_rest = math.hypot(*entity.deltavelocity) < 0.2 and entity.jumpcooldown <= 0
            body.friction = GROUND_FRICTION if entity.onground and is_at_rest else 0.0

    # The followers' calls

    def _call_followers(self, call: str) -> None:
        for follower in self.followers.values():
            world = self._world_record(follower)
            record = {"call": call, "before": vars(follower.entity), "world": world}
            answer = self.step(record)
            # The ray's origin is known only from the answer, which assumes that it hits.
            if "probe" in answer["effects"] and not self._probe_hits(answer["effects"]["probe"]):
                world["probe_hit"] = False
                answer = self.step(record)
            vars(follower.entity).update(answer["after"])
            follower.fired.update(answer["rules"])
            follower.jumps += answer["effects"].get("jumped", False)

    def _world_record(self, follower: Follower) -> followspec.Json:
        leader = self.leader.entity
        last_member = self.members[-1] if self.members else leader
        target = self.bodies[follower.follows]
        tag = "Player"
        if isinstance(target, Follower):
            tag = "Untagged" if target.kind == "other" else "PFollower"
        player = {field: getattr(leader, field) for field in PLAYER_FIELDS}
        return vars(self.world) | {
            "frame": self.frame,
            "framestep": self.framestep,
            "camera": self.camera.record(leader.position),
            "last_member": {"position": last_member.position, "flip": last_member.flip},
            "following": {"position": target.entity.position, "tag": tag},
            "player": player | {"sprite_right": self._sprite_right()},
        }

    def _sprite_right(self) -> Vector:
        return scale(self.camera.right(), -1 if self.leader.entity.flip else 1)

    def _probe_hits(self, origin: Vector) -> bool:
        x, y, z = origin
        return any(
            0 <= y - box.max[1] <= PROBE_LENGTH
            and box.min[0] <= x <= box.max[0]
            and box.min[2] <= z <= box.max[2]
            for box in self.boxes
        )

    def _snapshot(self) -> Frame:
        leader = self.leader.entity
        frame = {"leader": vars(leader) | {"sprite_right": self._sprite_right()}}
        for name, follower in self.followers.items():
            position = follower.entity.position
            x, _, z = add(position, self.bodies[follower.follows].entity.position, -1)
            distance = math.hypot(x, z)
            follower.max_distance = max(follower.max_distance, distance)
            frame[name] = vars(follower.entity) | {
                "present": True,
                "distance": distance,
                "max_distance": follower.max_distance,
                "offset": add(position, leader.position, -1),
                "jumps": follower.jumps,
                "teleports": follower.fired["teleport.far"] + follower.fired["teleport.height"],
                "fired": follower.fired.copy(),
            }
        return frame
