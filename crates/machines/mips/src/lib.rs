//! MIPS32, as MARS has it.
