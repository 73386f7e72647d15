; A player.
