//! On a port, mostly with bare packets.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Stdio};
use std::time::Duration;

use super::programs::RISCV;
use super::{DOUBLE, GDB, converse};
use crate::reference::have;
use crate::support::{ASMLAB, Folder};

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
