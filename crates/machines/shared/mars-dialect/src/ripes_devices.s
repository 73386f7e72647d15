# The devices of Ripes, as it places them when they are added in this order.
        .macro  name symbol, value
        .ifndef \symbol
        .equ    \symbol, \value
        .endif
        .weak   \symbol
        .endm

        name    LED_MATRIX_0_BASE, 0xf0000000
        name    LED_MATRIX_0_WIDTH, 35
        name    LED_MATRIX_0_HEIGHT, 25
        name    LED_MATRIX_0_SIZE, 4 * LED_MATRIX_0_WIDTH * LED_MATRIX_0_HEIGHT
        name    SWITCHES_0_BASE, LED_MATRIX_0_BASE + LED_MATRIX_0_SIZE
        name    SWITCHES_0_SIZE, 4
        name    SWITCHES_0_N, 8
        name    D_PAD_0_BASE, SWITCHES_0_BASE + SWITCHES_0_SIZE
        name    D_PAD_0_SIZE, 16
        name    D_PAD_0_UP_OFFSET, 0
        name    D_PAD_0_UP, D_PAD_0_BASE + 0
        name    D_PAD_0_DOWN_OFFSET, 4
        name    D_PAD_0_DOWN, D_PAD_0_BASE + 4
        name    D_PAD_0_LEFT_OFFSET, 8
        name    D_PAD_0_LEFT, D_PAD_0_BASE + 8
        name    D_PAD_0_RIGHT_OFFSET, 12
        name    D_PAD_0_RIGHT, D_PAD_0_BASE + 12
