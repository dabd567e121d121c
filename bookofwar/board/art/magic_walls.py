"""Walls of fire and of ice, while they stand."""

import math

import pygame
from pygame import Surface

from bookofwar.battle.field.geometry import Box, point_at
from bookofwar.battle.field.tiles import frame_of
from bookofwar.battle.state import Battle
from bookofwar.board.art.camera import Camera
from bookofwar.rules.ground import WALL_OF_FIRE

_FIRE = ((120, 28, 12), (226, 82, 24), (255, 168, 44), (255, 236, 160))
_ICE = ((48, 84, 128), (128, 182, 226), (196, 230, 250), (250, 254, 255))
_TONGUES = 14


def draw_magic_walls(surface: Surface, camera: Camera, battle: Battle) -> None:
    for tile in battle.tiles:
        if tile.lasts:
            fire = tile.kind == WALL_OF_FIRE
            for layer, colour in enumerate(_FIRE if fire else _ICE):
                outline = _outline(frame_of(tile), layer, 0.55 if fire else 0.2)
                pygame.draw.polygon(surface, colour, [camera.to_screen(point) for point in outline])


def _outline(box: Box, layer: int, ragged: float) -> list[tuple[float, float]]:
    """Each layer lies within the last, and has tongues or shards of its own."""
    half_width, half_depth = box.half_width - 0.05 * layer, box.half_depth * (1.25 - 0.3 * layer)
    steps, points = 2 * _TONGUES, []
    for side in (1, -1):
        for step in range(steps + 1):
            reach = 1 + ragged * ((-1) ** step + math.sin(2.7 * step + 1.9 * (layer // 2) + side)) / 2
            points.append(point_at(box, side * half_width * (2 * step / steps - 1), side * half_depth * reach))
    return points
