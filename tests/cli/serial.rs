//! The bare board's serial port and ROM.

use crate::support::Folder;

/// Sends each byte back, less one.
const POLLING: &str = "
    ld a,3 : out (10h),a
    ld a,16h : out (10h),a
wait:
    inc de
    in a,(10h) : rrca : jr nc,wait
    in a,(11h) : dec a : out (11h),a
    cp 12 : jr nz,wait
    halt";

/// The same from a handler, while the main program halts or spins.
const ACIA_INTERRUPTS: &str = "
    ld a,96h : out (80h),a
    im 1 : ei
idle: IDLE : jr idle
    org 38h
    in a,(81h) : dec a : out (81h),a
    ei : reti";

/// The same in mode 2, where the vector tells the cause.
const SIO_INTERRUPTS: &str = "
    ld hl,a_setup : ld bc,700h+CONTROL : otir
    ld hl,b_setup : ld bc,400h+OTHER : otir
    ld a,2 : ld i,a : im 2 : ei
idle: halt : jr idle
take: in a,(DATA) : dec a : out (DATA),a
    ei : reti
a_setup: db 18h, 1,18h, 3,0c1h, 5,0eah
b_setup: db 2,60h, 1,04h
    org 26ch
    dw take";

#[test]
fn programs_poll_or_are_interrupted() {
    for (source, flags) in [
        (POLLING, "--serial 6850,port=0x10"),
        (ACIA_INTERRUPTS, "--serial 6850 -DIDLE=halt"),
        (ACIA_INTERRUPTS, "--serial 6850 -DIDLE=nop"),
        (SIO_INTERRUPTS, "--serial sio -DCONTROL=0x80 -DDATA=0x81 -DOTHER=0x82"),
        (SIO_INTERRUPTS, "--serial sio,control=2,data=0 -DCONTROL=2 -DDATA=0 -DOTHER=3"),
    ] {
        let ran = Folder::with(source).asmlab_with_input(&format!("run p.s -m z80 {flags}"), b"IBM\n");
        assert_eq!(ran.succeeded().stdout, "HAL\x0c", "{flags}");
    }
}

#[test]
fn a_busy_program_that_drops_keys_loses_none_of_its_script() {
    let source = "
    ld de,500
work: ld b,100 : djnz $
    in a,(80h) : rrca : jr nc,none : in a,(81h)
none: dec de : ld a,d : or e : jr nz,work
wait: in a,(80h) : rrca : jr nc,wait
    in a,(81h) : out (81h),a : jr wait";
    assert_eq!(
        Folder::with(source).asmlab_with_input("run p.s --serial 6850", b"ok\n").succeeded().stdout,
        "ok\r"
    );
}

#[test]
fn no_instruction_changes_rom() {
    let source = "
    ld hl,text : ld (hl),0
    ld (text),hl : ld (text+1),de : ld (text+2),a
    ld ix,text+9 : set 7,(ix-7) : inc (ix-8)
    ld sp,text+2 : push hl : ex (sp),hl : ld sp,0
    ld hl,0 : ld de,text : ld bc,3 : ldir
    ld a,'!' : ld (100h),a
    ld hl,text : ld bc,401h : otir
    halt
    org 0fdh
text: db 'ROM?'";
    assert_eq!(Folder::with(source).asmlab("run p.s --rom 256").succeeded().stdout, "ROM!");
}

#[test]
fn a_spec_tests_a_monitor() {
    let folder = Folder::with(ACIA_INTERRUPTS.replace("IDLE", "halt"));
    let spec = "version = 1\nprogram = \"p.s\"\nserial = \"6850\"\nrom = \"8k\"\n[[test]]\nname = \"echo\"\ninput = \"IBM\"\noutput_pattern = \"HAL\"\n";
    folder.write("p.toml", spec);
    folder.asmlab("test p.toml").succeeded();
    folder.write("p.toml", spec.replace("HAL", "IBM"));
    folder.asmlab("test p.toml").ended(1, "");
}

#[test]
fn wrong_hardware_is_refused() {
    for (flags, cause) in [
        ("--serial 8251", "6850 and sio"),
        ("--serial sio,port=256", "below 256"),
        ("--rom 65k", "no stretch of memory"),
        ("--rom 8k -m cpm", "not for CP/M"),
        ("--rom 8k -m riscv32", "for the Z80 and the 8080"),
    ] {
        Folder::with(" nop").asmlab(&format!("run p.s {flags}")).ended(2, cause);
    }
}
