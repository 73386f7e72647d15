//! The names of registers, control and status registers, and rounding modes.

pub(crate) const INTEGER: [&str; 32] = [
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5", "a6",
    "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",
];

pub(crate) const FLOAT: [&str; 32] = [
    "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7", "fs0", "fs1", "fa0", "fa1", "fa2", "fa3", "fa4",
    "fa5", "fa6", "fa7", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "ft8",
    "ft9", "ft10", "ft11",
];

pub(crate) const ZERO: u8 = 0;
pub(crate) const RA: u8 = 1;
pub(crate) const SP: u8 = 2;
pub(crate) const GP: u8 = 3;
pub(crate) const T1: u8 = 6;
pub(crate) const A0: u8 = 10;
pub(crate) const A1: u8 = 11;
pub(crate) const A7: u8 = 17;

/// A control and status register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Csr {
    Ustatus = 0x000,
    Fflags = 0x001,
    Frm = 0x002,
    Fcsr = 0x003,
    Uie = 0x004,
    Utvec = 0x005,
    Uscratch = 0x040,
    Uepc = 0x041,
    Ucause = 0x042,
    Utval = 0x043,
    Uip = 0x044,
    Misa = 0x301,
    Cycle = 0xc00,
    Time = 0xc01,
    Instret = 0xc02,
    CycleHigh = 0xc80,
    TimeHigh = 0xc81,
    InstretHigh = 0xc82,
}

pub(crate) const CSRS: [(&str, Csr); 18] = [
    ("ustatus", Csr::Ustatus),
    ("fflags", Csr::Fflags),
    ("frm", Csr::Frm),
    ("fcsr", Csr::Fcsr),
    ("uie", Csr::Uie),
    ("utvec", Csr::Utvec),
    ("uscratch", Csr::Uscratch),
    ("uepc", Csr::Uepc),
    ("ucause", Csr::Ucause),
    ("utval", Csr::Utval),
    ("uip", Csr::Uip),
    ("misa", Csr::Misa),
    ("cycle", Csr::Cycle),
    ("time", Csr::Time),
    ("instret", Csr::Instret),
    ("cycleh", Csr::CycleHigh),
    ("timeh", Csr::TimeHigh),
    ("instreth", Csr::InstretHigh),
];

/// By encoding; 5 and 6 are reserved.
pub(crate) const ROUNDING_MODES: [&str; 8] = ["rne", "rtz", "rdn", "rup", "rmm", "", "", "dyn"];
pub(crate) const DYNAMIC_ROUNDING: u8 = 7;

pub(crate) fn integer(name: &str) -> Option<u8> {
    if name == "fp" { Some(8) } else { find(&INTEGER, 'x', name) }
}

pub(crate) fn float(name: &str) -> Option<u8> {
    name.starts_with('f').then(|| find(&FLOAT, 'f', name))?
}

fn find(names: &[&str; 32], prefix: char, name: &str) -> Option<u8> {
    let is_plain_number = |digits: &&str| matches!(digits.as_bytes(), [b'0'..=b'9'] | [b'1'..=b'3', _]);
    match name.strip_prefix(prefix).filter(is_plain_number) {
        Some(digits) => digits.parse().ok().filter(|&number| number < 32),
        None => names.iter().position(|&known| known == name).map(|number| number as u8),
    }
}

pub(crate) fn csr(name: &str) -> Option<Csr> {
    CSRS.iter().find(|(known, _)| *known == name).map(|&(_, csr)| csr)
}

pub(crate) fn numbered_csr(number: i64) -> Option<(&'static str, Csr)> {
    CSRS.into_iter().find(|&(_, csr)| csr as i64 == number)
}

/// The name of any CSR, or else its number.
pub(crate) fn csr_name(number: i64) -> String {
    let name = numbered_csr(number).map(|(name, _)| name.to_owned());
    name.or_else(|| machine::name(number as u16)).unwrap_or_else(|| format!("{number:#x}"))
}

pub(crate) fn rounding_mode(name: &str) -> Option<u8> {
    ROUNDING_MODES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|mode| mode as u8)
}

pub(crate) fn usual_name(word: &str) -> Option<&'static str> {
    integer(word)
        .map(|number| INTEGER[usize::from(number)])
        .or_else(|| Some(FLOAT[usize::from(float(word)?)]))
}

/// The registers of machine mode, by their numbers.
pub(crate) mod machine {
    pub(crate) const STATUS: u16 = 0x300;
    pub(crate) const ENABLED: u16 = 0x304;
    pub(crate) const VECTOR: u16 = 0x305;
    pub(crate) const COUNTERS_ENABLED: u16 = 0x306;
    pub(crate) const COUNTERS_INHIBITED: u16 = 0x320;
    pub(crate) const SCRATCH: u16 = 0x340;
    pub(crate) const RETURN: u16 = 0x341;
    pub(crate) const CAUSE: u16 = 0x342;
    pub(crate) const VALUE: u16 = 0x343;
    pub(crate) const PENDING: u16 = 0x344;
    pub(crate) const FIRST_PMP_CONFIGURATION: u16 = 0x3a0;
    pub(crate) const FIRST_PMP_ADDRESS: u16 = 0x3b0;

    /// Those that a debugger shows.
    pub(crate) const SHOWN: [(&str, u16); 8] = [
        ("mstatus", STATUS),
        ("mie", ENABLED),
        ("mtvec", VECTOR),
        ("mscratch", SCRATCH),
        ("mepc", RETURN),
        ("mcause", CAUSE),
        ("mtval", VALUE),
        ("mip", PENDING),
    ];

    #[rustfmt::skip]
    const OTHERS: [(&str, u16); 20] = [
        ("satp", 0x180), ("medeleg", 0x302), ("mideleg", 0x303), ("mcounteren", COUNTERS_ENABLED), ("menvcfg", 0x30a),
        ("mstatush", 0x310), ("menvcfgh", 0x31a), ("mcountinhibit", COUNTERS_INHIBITED), ("tselect", 0x7a0),
        ("tdata1", 0x7a1), ("tdata2", 0x7a2), ("mcycle", 0xb00), ("minstret", 0xb02), ("mcycleh", 0xb80),
        ("minstreth", 0xb82), ("mvendorid", 0xf11), ("marchid", 0xf12), ("mimpid", 0xf13), ("mhartid", 0xf14),
        ("mconfigptr", 0xf15),
    ];

    /// The start of a name, the number for 0 after it, and how many there are.
    const SERIES: [(&str, u16, u16); 2] =
        [("pmpcfg", FIRST_PMP_CONFIGURATION, 4), ("pmpaddr", FIRST_PMP_ADDRESS, 16)];

    pub(crate) fn number(name: &str) -> Option<u16> {
        let in_series = |(start, first, count): (&str, u16, u16)| {
            name.strip_prefix(start)?
                .parse()
                .ok()
                .filter(|&index: &u16| index < count)
                .map(|index| first + index)
        };
        let listed = SHOWN.into_iter().chain(OTHERS).find(|&(own, _)| own == name);
        listed.map(|(_, number)| number).or_else(|| SERIES.into_iter().find_map(in_series))
    }

    pub(crate) fn name(number: u16) -> Option<String> {
        let in_series = |(start, first, count): (&str, u16, u16)| {
            (first..first + count).contains(&number).then(|| format!("{start}{}", number - first))
        };
        let listed = SHOWN.into_iter().chain(OTHERS).find(|&(_, own)| own == number);
        listed.map(|(name, _)| name.to_owned()).or_else(|| SERIES.into_iter().find_map(in_series))
    }
}
