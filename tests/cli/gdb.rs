//! `asmlab debug --gdb`, with gdb itself and with bare packets.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Stdio};
use std::time::Duration;

use crate::reference::have;
use crate::support::{ASMLAB, Folder};

const GDB: &str = "gdb-multiarch";

/// Each adds up 8, 9 and 10 and prints that, with the same steps on the same lines.
const RISCV: &str = ".data
total:  .word 0
        .text
main:   li s0, 8
loop:   mv a0, s0
        jal add_up
back:   addi s0, s0, 1
        li t0, 11
        bne s0, t0, loop
done:   lw a0, total
        li a7, 1
        ecall
        li a7, 10
        ecall
add_up: la t1, total
        lw t2, 0(t1)
sum:    add t2, t2, a0
        sw t2, 0(t1)
        ret
";
const MIPS: &str = ".data
total:  .word 0
        .text
main:   li $s0, 8
loop:   move $a0, $s0
        jal add_up
back:   addi $s0, $s0, 1
        li $t0, 11
        bne $s0, $t0, loop
done:   lw $a0, total
        li $v0, 1
        syscall
        li $v0, 10
        syscall
add_up: la $t1, total
        lw $t2, 0($t1)
sum:    add $t2, $t2, $a0
        sw $t2, 0($t1)
        jr $ra
";
const M68K: &str = " org $1000
total   dc.l 0
* The code.
main    moveq #8,d2
loop    move.l d2,d0
        bsr add_up
back    addq.l #1,d2
        cmp.l #11,d2
        bne loop
done    move.l total,d1
        moveq #3,d0
        trap #15
        moveq #9,d0
        trap #15
add_up  lea total,a1
        move.l (a1),d3
sum     add.l d0,d3
        move.l d3,(a1)
        rts
        end main
";

/// A machine, its program, the register of the argument and that of the sum.
const MACHINES: [(&str, &str, &str, &str); 4] = [
    ("riscv32", RISCV, "a0", "t2"),
    ("riscv64", RISCV, "a0", "t2"),
    ("mips", MIPS, "a0", "t2"),
    ("m68k", M68K, "d0", "d3"),
];

/// Runs gdb on the commands of a dialogue, which follow `> `. Each other line must be part of the last one's answer.
#[track_caller]
fn converse(folder: &Folder, dialogue: &str) {
    let lines = || dialogue.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut gdb = folder.command(GDB, "-nx -batch");
    for command in lines().filter_map(|line| line.strip_prefix("> ")) {
        gdb.args(["-ex", "echo <next>\\n", "-ex", command]);
    }
    let log = std::fs::File::create(folder.path("log")).unwrap();
    gdb.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log).status().unwrap();
    let log = String::from_utf8(folder.read("log")).unwrap();
    let (mut answers, mut answer) = (log.split("<next>").skip(1), "");
    for line in lines() {
        answer = match line.starts_with("> ") {
            true => answers.next().unwrap_or_else(|| panic!("gdb ended before `{line}`:\n{log}")),
            false => {
                answer.split_once(line).unwrap_or_else(|| panic!("`{line}` is not in `{answer}`:\n{log}")).1
            }
        };
    }
}

fn piped(arguments: &str) -> String {
    format!("> target remote | '{ASMLAB}' debug {arguments} --gdb stdio\n")
}

/// The same for a program in `p.s`, if gdb is installed.
#[track_caller]
fn debug(source: &str, flags: &str, dialogue: &str) {
    if have(&[GDB]) {
        converse(&Folder::with(source), &(piped(&format!("p.s {flags}")) + dialogue));
    }
}

struct Server {
    child: Child,
    errors: BufReader<ChildStderr>,
    address: SocketAddr,
}

impl Server {
    fn start(folder: &Folder, flags: &str) -> Self {
        let mut command = folder.command(ASMLAB, &format!("debug p.s --gdb 0 {flags}"));
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut errors, mut line) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        errors.read_line(&mut line).unwrap();
        let address =
            line.trim().strip_prefix("waiting for gdb: target remote ").expect(&line).parse().unwrap();
        Self { child, errors, address }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        stream
    }

    /// The exit status, the output and the rest of the messages.
    fn finish(mut self) -> (i32, String, String) {
        let (mut output, mut errors) = (String::new(), String::new());
        self.child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
        self.errors.read_to_string(&mut errors).unwrap();
        (self.child.wait().unwrap().code().unwrap(), output, errors)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn send(stream: &mut TcpStream, packet: &str) {
    let checksum = packet.bytes().fold(0, u8::wrapping_add);
    stream.write_all(format!("${packet}#{checksum:02x}").as_bytes()).unwrap();
}

fn receive(stream: &mut TcpStream) -> String {
    let mut next = || {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        Some(char::from(byte[0]))
    };
    let packet = std::iter::from_fn(&mut next)
        .skip_while(|&it| it != '$')
        .skip(1)
        .take_while(|&it| it != '#')
        .collect();
    let _checksum = [next(), next()];
    packet
}

fn ask(stream: &mut TcpStream, packet: &str) -> String {
    send(stream, packet);
    receive(stream)
}

#[test]
fn gdb_goes_both_ways_on_every_machine_with_no_set_up() {
    for (machine, source, argument, sum) in MACHINES {
        let dialogue = format!(
            "main () at p.s:4
             > break add_up
             > continue
             Breakpoint 1, add_up () at p.s:15
             > continue
             > print ${argument}
             = 9
             > reverse-continue
             Breakpoint 1, add_up () at p.s:15
             > print ${argument}
             = 8
             > delete
             > watch *(int *) &total
             > continue
             Old value = 0
             New value = 8
             p.s:19
             > continue
             New value = 17
             > reverse-continue
             Old value = 17
             New value = 8
             p.s:18
             > reverse-step
             17\t
             > delete
             > rwatch *(int *) &total
             > reverse-continue
             Value = 8
             p.s:16
             > continue
             Value = 8
             p.s:17
             > delete
             > set ${sum} = 1000
             > advance 19
             > x/dw &total
             1009
             > set *(int *) &total += 0x10000
             > tbreak 13
             > continue
             66555
             > reverse-continue
             No more reverse-execution history
             main () at p.s:4
             > continue
             exited normally"
        );
        debug(source, &format!("-m {machine}"), &dialogue);
    }
}

#[test]
fn gdb_may_bring_its_own_elf_file() {
    if !have(&[GDB]) {
        return;
    }
    for (machine, source, argument, _) in MACHINES {
        let folder = Folder::with(source);
        folder.asmlab(&format!("asm p.s -m {machine} -o p.elf")).succeeded();
        let dialogue = format!(
            "> hbreak 18 if ${argument} == 10\n> continue\np.s:18\n> x/dw &total\n17\n> kill\nkilled"
        );
        converse(&folder, &format!("> file p.elf\n{}{dialogue}", piped("p.elf")));
    }
}

#[test]
fn calls_are_stepped_over_whatever_labels_are_about() {
    let dialogue = "> next 2
        6\t
        > next
        7\t
        > reverse-next
        6\t
        > step
        add_up () at p.s:15
        > next 3
        > backtrace
        in main () at p.s:6
        > reverse-finish
        p.s:6
        > step
        > finish
        p.s:7
        > tbreak 9
        > ignore 1 2
        > continue
        > next
        10\t
        > reverse-continue
        > break done
        > continue
        p.s:10
        > x/i $pc - 4
        bne
        > print ((int (*)(int)) add_up)(3), *(int *) &total
        = 30";
    for (machine, source, ..) in MACHINES {
        // The rest is for instructions of one size, and for an argument that is where gdb puts it.
        let dialogue = if machine == "m68k" { dialogue.split("> x/i").next().unwrap() } else { dialogue };
        debug(source, &format!("-m {machine}"), dialogue);
    }
}

#[test]
fn the_call_stack_is_that_of_the_calls_that_were_made() {
    // gdb would guess wrong here: the return address is kept in no usual place, and the stack never moves.
    let source = "main: jal outer
        li a7, 10
        ecall
        outer: mv s7, ra
        lw t0, pointer
        jalr t0
        jr s7
        inner: j tail
        other: nop
        tail: ret
        .data
        pointer: .word inner, other";
    let dialogue = "> step 4
        inner () at p.s:8
        > backtrace
        outer () at p.s:6
        main () at p.s:1
        > step 3
        main () at p.s:2
        > next
        > reverse-next 2
        1\tmain";
    debug(source, "", dialogue);
}

#[test]
fn a_branch_and_its_delay_slot_are_one_step() {
    let source = ".data
        word: .word 0
        .text
        main: la $s1, word
        jal double
        li $a0, 21
        b last
        sw $v0, 0($s1)
        double: jr $ra
        add $v0, $a0, $a0
        last: b main
        lw $t0, 0($zero)";
    let dialogue = "> next
        > stepi
        double () at p.s:9
        > print $a0
        = 21
        > reverse-stepi
        p.s:5
        > watch *(int *) &word
        > continue
        New value = 42
        11\t
        > continue
        p.s:12:9
        SIGSEGV
        11\t
        > reverse-continue
        New value = 0
        p.s:7";
    debug(source, "--delay-slots", dialogue);
}

#[test]
fn floats_and_control_registers_have_gdbs_names() {
    let riscv = "li t0, 3\nfcvt.d.w fa0, t0\ncsrw uscratch, t0\ncsrwi frm, 2\nnop";
    debug(riscv, "", "> next 4\n> print $fa0.double\n= 3\n> print $uscratch\n= 3\n> print/x $fcsr\n= 0x40");
    let mips =
        "li $t0, 3\nmtc1 $t0, $f2\ncvt.s.w $f2, $f2\nc.eq.s $f2, $f2\nc.eq.s 1, $f2, $f2\nmthi $t0\nnop";
    debug(mips, "", "> next 6\n> print $f2\n= 3\n> print $hi\n= 3\n> print/x $fcsr\n= 0x2800000");
    debug(
        " org $1000\ns moveq #0,d0\n nop\n end s",
        "-m m68k",
        "> stepi\n> print/x $ps\n= 0x2004\n> print/x $usp\n= 0xff0000",
    );
}

#[test]
fn a_fault_is_a_signal_and_can_be_mended() {
    let source = ".data\nword: .word 7\n.text\nlw a0, 0(t0)\nli a7, 93\necall";
    let fault =
        "> continue\nerror: load of 4 bytes from 0x00000000\np.s:4:1\nreceived signal SIGSEGV\np.s:4\n";
    debug(source, "", &format!("{fault}> set $t0 = &word\n> continue\nexited with code 07"));
    debug(source, "", &format!("{fault}> continue\nterminated with signal SIGSEGV"));
}

#[test]
fn each_kind_of_failure_has_its_signal() {
    let m68k = |code: &str| format!(" org $1000\ns {code}\n simhalt\n end s");
    // The numbers are those of gdb's remote protocol.
    let (illegal, trap, arithmetic, bus, segment, system, limit) = (4, 5, 8, 10, 11, 12, 24);
    for (machine, source, signal) in [
        ("riscv32", "jr t0".to_owned(), segment),
        ("riscv32", "sw t0, 0(zero)".to_owned(), segment),
        ("riscv32", "lw t0, 1(sp)".to_owned(), bus),
        ("riscv32", "csrr t0, 0x7ff".to_owned(), illegal),
        ("riscv32", "li a7, 9999\necall".to_owned(), system),
        ("riscv32", "ebreak\nnop".to_owned(), trap),
        ("riscv32", "again: j again".to_owned(), limit),
        ("mips", "li $t0, 0x7fffffff\naddi $t0, $t0, 1".to_owned(), arithmetic),
        ("mips", "teq $t0, $t0".to_owned(), trap),
        ("m68k", m68k("divu d0,d1"), arithmetic),
        ("m68k", m68k("move.w $2001,d1"), bus),
        ("m68k", m68k("illegal"), illegal),
    ] {
        let folder = Folder::with(&source);
        let server = Server::start(&folder, &format!("-m {machine} --max-steps 100"));
        let mut stream = server.connect();
        send(&mut stream, "c");
        let stop = std::iter::repeat_with(|| receive(&mut stream)).find(|it| !it.starts_with('O')).unwrap();
        assert!(stop.starts_with(&format!("T{signal:02x}")), "{source}: {stop}");
    }
}

const DOUBLE: &str = "li a7, 5\necall\nadd a0, a0, a0\nli a7, 1\necall\nli a7, 93\necall";

#[test]
fn on_stdio_the_console_is_gdbs() {
    let dialogue = "> continue\nmonitor input TEXT\n> monitor input 4\n> continue\n8[Inferior 1 (process 1) exited with code 010";
    debug(DOUBLE, "", dialogue);
}

#[test]
fn on_a_port_the_console_is_ours_and_a_detached_program_runs_on() {
    if !have(&[GDB]) {
        return;
    }
    let folder = Folder::with(DOUBLE);
    let mut server = Server::start(&folder, "");
    assert_eq!(server.address.ip(), Ipv4Addr::LOCALHOST);
    server.child.stdin.take().unwrap().write_all(b"21\n").unwrap();
    // The edit drops the future, in which the line was read. A second gdb finds the program where it was left.
    let connect = format!("> target remote :{}", server.address.port());
    let dialogue = format!(
        "{connect}\n> next 3\n> print $a0\n= 42\n> reverse-continue\n> set $t0 = 5\n> next\n> disconnect
         {connect}\np.s:2\n> print $t0\n= 5\n> detach"
    );
    converse(&folder, &dialogue);
    let (status, output, _) = server.finish();
    assert_eq!((status, output.as_str()), (42, "42"));
}

#[test]
fn an_extended_connection_can_run_the_program_again() {
    if have(&[GDB]) {
        let connect = piped("p.s").replace("remote", "extended-remote");
        let dialogue = "> continue\n27[Inferior\n> break 18\n> run\np.s:18\n> print $t2\n= 8\n> continue\n> run\n> print $t2\n= 8";
        converse(&Folder::with(RISCV), &(connect + dialogue));
    }
}

#[test]
fn control_c_stops_a_loop_and_a_wait_for_input() {
    for source in ["again: addi t0, t0, 1\nj again", DOUBLE] {
        let folder = Folder::with(source);
        let server = Server::start(&folder, "");
        let mut stream = server.connect();
        send(&mut stream, "c");
        stream.write_all(b"\x03").unwrap();
        assert!(receive(&mut stream).starts_with("T02"));
        assert_eq!(ask(&mut stream, "vKill;1"), "OK");
        assert_eq!(server.finish().0, 0);
    }
}

#[test]
fn wrong_requests_are_refused_and_garbage_ends_only_its_connection() {
    let folder = Folder::with(RISCV);
    let server = Server::start(&folder, "");
    for garbage in ["GET / HTTP/1.1\r\n\r\n", "$g#00", &format!("${}", "x".repeat(20_000))] {
        let mut stream = server.connect();
        // The server may hang up before it has read all.
        let _ = stream.write_all(garbage.as_bytes());
        assert!(matches!(stream.read(&mut [0]), Ok(0) | Err(_)));
    }
    let mut stream = server.connect();
    for request in ["m0,4", "mffffffffffffffff,8", "M0,1:00", "p999", "P1=00", "G00", "Z0,100000000,4"] {
        assert!(ask(&mut stream, request).starts_with('E'), "{request}");
    }
    // The path is `p.s`, and the error ENOENT.
    assert_eq!(ask(&mut stream, "vFile:open:702e73,0,0"), "F-1,02");
    assert_eq!(ask(&mut stream, "c"), "W00");
    let (status, output, errors) = server.finish();
    assert_eq!(
        (status, output.as_str(), errors.matches("not in gdb's remote protocol").count()),
        (0, "27", 3)
    );
}

#[test]
fn what_cannot_be_served_is_explained() {
    let folder = Folder::with(RISCV);
    let busy = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    folder.asmlab(&format!("debug p.s --gdb {}", busy.local_addr().unwrap().port())).ended(2, "is in use");
    folder.asmlab("debug p.s --gdb 0.0.0.0:1234").ended(2, "loopback only");
    folder.asmlab_with_input("debug p.s --gdb stdio", b"step\n").ended(2, "not in gdb's remote protocol");
    Folder::with(" halt").asmlab("debug p.s -m z80 --gdb 0").ended(2, "is for RISC-V, MIPS and the 68000");
}
