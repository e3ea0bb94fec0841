"""The PhysX scene, through SAPIEN, with Unity's default settings."""

import functools
import math
import tempfile
from pathlib import Path
from typing import Any

import sapien.core as sapien

from bodies import (
    GROUND_SENSOR_HALF_HEIGHT,
    GROUND_SENSOR_RADIUS,
    TIMESTEP,
    ZERO,
    Body,
    Box,
    Vector,
    add,
)
from errors import UnsupportedError

GRAVITY = -40.0
CAPSULE_RADIUS = 0.5
CAPSULE_HEIGHT = 2.0
# SAPIEN cannot switch gravity off for one actor. Adding this velocity cancels it for one step.
CANCEL_GRAVITY = [0, -GRAVITY * TIMESTEP, 0]
# Nor can it switch off a collider. A capsule that must meet nothing is kept here instead.
PARKING_POSITION = [0, 1000, 0]
# Collision groups, by which bodies and their triggers meet only boxes.
BOX_GROUPS = (1, 2, 0, 0)
BODY_GROUPS = (2, 1, 0, 0)


class Physics:
    """Moves the bodies among the boxes. Both may be edited between steps."""

    def __init__(self, bodies: list[Body], boxes: list[Box]) -> None:
        config = sapien.SceneConfig()
        config.gravity = [0, GRAVITY, 0]
        config.contact_offset = 0.01
        config.solver_iterations = 6
        config.solver_velocity_iterations = 1
        config.enable_pcm = True
        config.enable_tgs = False
        config.enable_ccd = False
        config.enable_friction_every_iteration = False
        config.enable_adaptive_force = False
        config.bounce_threshold = 2.0
        config.sleep_threshold = 0.005
        self.scene = _engine().create_scene(config)
        self.scene.set_timestep(TIMESTEP)
        self.boxes = [_BoxActor(self.scene, box, index) for index, box in enumerate(boxes)]
        self.bodies = [_BodyActors(self.scene, body) for body in bodies]

    def step(self) -> None:
        for actor in [*self.boxes, *self.bodies]:
            actor.copy_to_physx()
        self.scene.step()
        for actors in self.bodies:
            actors.copy_from_physx()


class _BoxActor:
    """A static actor, named by its box's index."""

    def __init__(self, scene: sapien.Scene, box: Box, index: int) -> None:
        self.box = box
        self.half_size = box.half_size()
        self.centre: Vector | None = None
        if min(self.half_size) <= 0:
            raise UnsupportedError("a box of no thickness")
        builder = scene.create_actor_builder().set_collision_groups(*BOX_GROUPS)
        builder.add_box_collision(half_size=self.half_size, material=_frictionless_material())
        self.actor = builder.build_static(str(index))

    def copy_to_physx(self) -> None:
        centre = self.box.centre()
        if centre != self.centre:
            self.centre = centre
            self.actor.set_pose(sapien.Pose(centre))
        if math.dist(self.box.half_size(), self.half_size) > 1e-6:
            raise UnsupportedError("a `set` that resizes a box")


class _BodyActors:
    """A body's capsule and its two triggers."""

    def __init__(self, scene: sapien.Scene, body: Body) -> None:
        self.body = body
        self.position: Vector | None = None
        self.material = _frictionless_material()
        self.capsule = _build_capsule(scene, self.material)

        builder = scene.create_actor_builder()
        with tempfile.TemporaryDirectory() as folder:
            mesh = Path(folder, "ground-sensor.obj")
            mesh.write_text(_ground_sensor_mesh())
            builder.add_collision_from_file(str(mesh), is_trigger=True)
            self.ground_sensor = _Trigger(builder)

        builder = scene.create_actor_builder()
        *half_size, up, ahead = body.detector
        builder.add_box_collision(sapien.Pose([0, up, ahead]), half_size, is_trigger=True)
        self.wall_detector = _Trigger(builder)

    def is_solid(self) -> bool:
        return self.body.entity.collider and not self.body.entity.kinematic

    def copy_to_physx(self) -> None:
        entity = self.body.entity
        if not self.is_solid():
            self.capsule.set_pose(sapien.Pose(PARKING_POSITION))
        elif entity.position != self.position:
            self.capsule.set_pose(sapien.Pose(entity.position))
        self.capsule.set_velocity(add(entity.velocity, ZERO if entity.gravity else CANCEL_GRAVITY))
        # SAPIEN averages the two materials, and a box's has no friction.
        self.material.set_static_friction(2 * self.body.friction)
        self.material.set_dynamic_friction(2 * self.body.friction)

        yaw = math.atan2(entity.detect_forward[0], entity.detect_forward[2])
        quaternion = [math.cos(yaw / 2), 0, math.sin(yaw / 2), 0]
        self.ground_sensor.place(sapien.Pose(entity.position))
        self.wall_detector.place(sapien.Pose(entity.position, quaternion))

    def copy_from_physx(self) -> None:
        entity = self.body.entity
        self.position = self.capsule.pose.p.tolist()
        entity.velocity = ZERO if entity.kinematic else self.capsule.velocity.tolist()
        if self.is_solid():
            entity.position = self.position
        else:
            entity.position = add(entity.position, entity.velocity, TIMESTEP)
        self.body.set_sensors(set(self.ground_sensor.boxes), bool(self.wall_detector.boxes))


class _Trigger:
    """Each trigger is a separate actor, because SAPIEN's events do not say which shape fired."""

    def __init__(self, builder: sapien.ActorBuilder) -> None:
        builder.set_collision_groups(*BODY_GROUPS)
        self.actor = builder.set_mass_and_inertia(1.0, sapien.Pose(), [1, 1, 1]).build()
        # The indices of the boxes that it touches.
        self.boxes: set[int] = set()
        self.actor.on_trigger(functools.partial(_record_trigger_event, self.boxes))

    def place(self, pose: sapien.Pose) -> None:
        self.actor.set_pose(pose)
        self.actor.set_velocity(CANCEL_GRAVITY)


def _record_trigger_event(boxes: set[int], _: Any, other: sapien.ActorBase, event: Any) -> None:
    if not other.name:  # Only boxes have names.
        return
    if event.ends:
        boxes.discard(int(other.name))
    else:
        boxes.add(int(other.name))


@functools.cache
def _engine() -> sapien.Engine:
    engine = sapien.Engine(thread_count=0, tolerance_length=1.0, tolerance_speed=10.0)
    engine.set_log_level("critical")  # It logs a harmless error for each contact as a scene ends.
    return engine


def _frictionless_material() -> sapien.PhysicalMaterial:
    return _engine().create_physical_material(0, 0, 0)


def _build_capsule(scene: sapien.Scene, material: sapien.PhysicalMaterial) -> sapien.Actor:
    centre = [0, CAPSULE_HEIGHT / 2, 0]
    upright = sapien.Pose(centre, [0.5**0.5, 0, 0, 0.5**0.5])  # PhysX's capsule lies along x.
    builder = scene.create_actor_builder().set_collision_groups(*BODY_GROUPS)
    half_length = CAPSULE_HEIGHT / 2 - CAPSULE_RADIUS
    builder.add_capsule_collision(upright, CAPSULE_RADIUS, half_length, material)
    # PhysX's lock flags act only after the solver, which would still spend impulses on rotation.
    # So the inertia is made nearly infinite, as by Unity's FreezeRotation.
    capsule = builder.set_mass_and_inertia(1.0, sapien.Pose(centre), [1e12] * 3).build()
    capsule.lock_motion(False, False, False, True, True, True)
    capsule.set_damping(0, 0.05)
    return capsule


def _ground_sensor_mesh() -> str:
    """An octagonal prism in Wavefront OBJ format, since PhysX has no cylinder."""
    n = 8
    angles = [2 * math.pi * i / n for i in range(n)]
    lines = [
        f"v {GROUND_SENSOR_RADIUS * math.cos(angle)} {y} {GROUND_SENSOR_RADIUS * math.sin(angle)}"
        for y in (-GROUND_SENSOR_HALF_HEIGHT, GROUND_SENSOR_HALF_HEIGHT)
        for angle in angles
    ]
    triangles = [(0, i, i + 1) for i in range(1, n - 1)]
    triangles += [(n, n + i + 1, n + i) for i in range(1, n - 1)]
    for i in range(n):
        j = (i + 1) % n
        triangles += [(i, n + i, n + j), (i, n + j, j)]
    lines += [f"f {a + 1} {b + 1} {c + 1}" for a, b, c in triangles]
    return "\n".join(lines) + "\n"
