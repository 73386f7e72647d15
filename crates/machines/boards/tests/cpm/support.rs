//! Assembling and running small CP/M programs.

use asmlab_boards::CPM;
use asmlab_boards::cpm::{Setup, Start, TerminalType};
use asmlab_core::{
    AssembleOptions, Assembly, BootOptions, Colour, MemoryLoader, Program, RawFile, Target, parse_key_script,
};
use asmlab_session::{Ending, MemoryFiles, QueueHost, Session};
use asmlab_z80::Model;

/// Ends a program that a fault in the product has sent into an endless loop.
const MOST_STEPS: u64 = 200_000_000;

/// `bdos` calls a function, and `report` prints its result in A, or any other byte, as two digits and a blank.
const PRELUDE: &str = "
        .macro  bdos function, argument
        ld      c,function
        ld      de,argument
        call    5
        .endm
        .macro  report function, argument
        bdos    function, argument
        call    hex
        .endm
        .macro  peek address
        ld      a,(address)
        call    hex
        .endm
        .macro  poke address, value
        ld      a,value
        ld      (address),a
        .endm
fcb:    equ     5ch
        org     100h
";
const LIBRARY: &str = "
        jp      0
hex:    push    af
        rrca
        rrca
        rrca
        rrca
        call    digit
        pop     af
        call    digit
        ld      a,' '
        jr      putc
digit:  and     0fh
        add     a,90h
        daa
        adc     a,40h
        daa
putc:   ld      e,a
        ld      c,2
        jp      5
";

/// A program from statements that `|` or line feeds separate.
#[track_caller]
pub fn program(source: &str) -> Program {
    let lines: String = source.split(['|', '\n']).map(|line| format!("{}\n", line.trim())).collect();
    let files = [RawFile::new("p.z80", format!("{PRELUDE}{lines}{LIBRARY}"))];
    let Assembly { program, diagnostics } =
        CPM.assemble(&files, &MemoryLoader::default(), &AssembleOptions::default());
    assert!(diagnostics.is_empty(), "{}", diagnostics[0].render(&program.sources, Colour::Off));
    program
}

/// A system with drives A: and B:, the second in the folder `b`.
pub struct Computer {
    pub files: MemoryFiles,
    pub terminal: TerminalType,
    pub keys: &'static str,
}

pub struct Run {
    pub ending: Ending,
    pub output: String,
}

impl Computer {
    pub fn new() -> Self {
        Self { files: MemoryFiles::default(), terminal: TerminalType::Ansi, keys: "" }
    }

    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let computer = Self::new();
        files.iter().for_each(|(name, contents)| computer.files.insert(name, *contents));
        computer
    }

    /// Saves a program as a .COM file.
    pub fn install(&self, name: &str, source: &str) {
        let program = program(source);
        self.files.insert(
            name,
            program.segments.iter().flat_map(|segment| segment.bytes.clone()).collect::<Vec<_>>(),
        );
    }

    pub fn names(&self) -> Vec<String> {
        self.files.contents().into_keys().collect()
    }

    pub fn file(&self, name: &str) -> Vec<u8> {
        self.files.contents().remove(name).unwrap()
    }

    pub fn boot(&self, start: Start, arguments: &str, most_steps: u64) -> Session {
        let arguments = arguments.split_whitespace().map(str::to_owned).collect();
        let options = BootOptions { arguments, ..BootOptions::default() };
        let mut setup = Setup { terminal: self.terminal, ..Setup::new(Model::Z80, &options) };
        setup.drives[1] = Some(asmlab_boards::cpm::Medium::Folder("b".to_owned()));
        let host = QueueHost::new(0, Box::new(self.files.clone()));
        Session::new(&CPM, Default::default(), setup.boot(start, &options).unwrap(), host)
            .scripted(&parse_key_script(self.keys).unwrap(), Some(most_steps))
    }

    pub fn start(&self, start: Start, arguments: &str, input: &str) -> Run {
        let mut session = self.boot(start, arguments, MOST_STEPS);
        session.host.feed(input.as_bytes());
        let (ending, output) = session.finished();
        Run { ending, output: String::from_utf8_lossy(&output).into_owned() }
    }

    /// What a program prints, when it ends well.
    #[track_caller]
    pub fn run(&self, source: &str, arguments: &str, input: &str) -> String {
        self.start(Start::Program(&program(source)), arguments, input).succeeded()
    }

    /// What the prompt shows for these lines, without carriage returns and blank lines.
    #[track_caller]
    pub fn session(&self, input: &str) -> Vec<String> {
        let output = self.start(Start::Prompt, "", input).succeeded().replace('\r', "");
        output.lines().filter(|line| !line.is_empty()).map(|line| line.trim_end().to_owned()).collect()
    }
}

impl Run {
    #[track_caller]
    pub fn succeeded(self) -> String {
        assert_eq!(self.ending, Ending::Exit(0), "{}", self.output);
        self.output
    }
}
