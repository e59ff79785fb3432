//! Someone else's program: its language, build, limits and confinement. Knows no game.
