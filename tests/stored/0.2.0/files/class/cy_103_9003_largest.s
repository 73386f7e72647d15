largest: addj a0, a0, 1
