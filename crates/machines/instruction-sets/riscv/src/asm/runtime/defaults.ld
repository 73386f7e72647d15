PROVIDE(__preinit_array_start = _start);
PROVIDE(__preinit_array_end = _start);
PROVIDE(__init_array_start = _start);
PROVIDE(__init_array_end = _start);
PROVIDE(__fini_array_start = _start);
PROVIDE(__fini_array_end = _start);
