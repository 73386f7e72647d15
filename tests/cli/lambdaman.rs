//! The game, against results recorded from the contest's simulator, and the commands around it.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{ASMLAB, Folder, finish, in_repository, skip};

/// Each trace's name, map, player and ghosts.
const TRACES: [[&str; 4]; 6] = [
    ["edge-fruit-appears-waiter-idle", "edge-fruit-appears", "waiter", "idle"],
    ["edge-same-tick-hasher", "edge-same-tick", "hasher", "xorshift,allints"],
    ["own-crowd-hasher-allints", "own-crowd", "hasher", "allints"],
    ["world-1-hunter-mixed", "world-1", "hunter", "xorshift,chase,faulty,allints"],
    ["world-2-faulty-faulty", "world-2", "faulty", "faulty"],
    ["world-classic-hunter-mixed", "world-classic", "hunter", "xorshift,chase,faulty,allints"],
];

fn own_cases() -> PathBuf {
    in_repository("tests/cases/lambdaman")
}

fn outside_cases() -> Option<PathBuf> {
    let folder =
        std::env::var_os("ASMLAB_CONFORMANCE").map(|folder| Path::new(&folder).join("cases/lambdaman"));
    folder.or_else(|| {
        skip("ASMLAB_CONFORMANCE does not name a folder with the contest's maps");
        None
    })
}

fn play_in(folder: &Path, arguments: &str) -> String {
    let arguments = format!("lambdaman play --json --quiet {arguments}");
    finish(Folder::new().command(ASMLAB, &arguments).current_dir(folder), b"").succeeded().stdout
}

fn result(arguments: &str) -> Value {
    serde_json::from_str(&play_in(&own_cases(), arguments)).unwrap()
}

fn check_recorded(folder: &Path, traces: &[[&str; 4]]) {
    for row in fs::read_to_string(folder.join("games.tsv")).unwrap().lines().skip(1) {
        let [map, player, ghosts, score, lives, ticks, outcome] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}");
        };
        assert_eq!(
            play_in(folder, &format!("--strict --map {map} --lambdaman {player} --ghosts {ghosts}")),
            format!("{{\"score\":{score},\"lives\":{lives},\"ticks\":{ticks},\"outcome\":\"{outcome}\"}}\n"),
            "{row}"
        );
    }
    for [name, map, player, ghosts] in traces {
        let ghosts =
            ghosts.split(',').map(|ghost| format!(" --ghosts ghosts/{ghost}.ghc")).collect::<String>();
        let ours = play_in(
            folder,
            &format!("--trace - --map maps/{map}.txt --lambdaman lambdamen/{player}.gcc{ghosts}"),
        );
        let recorded = fs::read_to_string(folder.join(format!("traces/{name}.tsv"))).unwrap();
        assert!(ours.strip_prefix(&recorded).is_some_and(|rest| rest.starts_with('{')), "{name}");
    }
}

#[test]
fn games_and_traces_are_those_of_the_contests_simulator() {
    check_recorded(&own_cases(), &TRACES[..2]);
    outside_cases().inspect(|folder| check_recorded(folder, &TRACES));
}

#[test]
fn the_champion_ghost_holds_the_hunter_below_what_the_best_teams_did() {
    let Some(folder) = outside_cases() else { return };
    let score = |map| {
        let arguments = format!("--map maps/{map}.txt --lambdaman lambdamen/hunter.gcc --ghosts champion");
        serde_json::from_str::<Value>(&play_in(&folder, &arguments)).unwrap()["score"].as_i64().unwrap()
    };
    assert!(["world-1", "world-2", "world-classic"].map(score).iter().sum::<i64>() < 7200);
}

#[test]
fn the_champion_beats_the_hunter_and_never_fails() {
    let hunter = result("--map keyhole --lambdaman lambdamen/hunter.gcc --ghosts flank");
    let ran = Folder::new().asmlab("lambdaman play --map keyhole --json").succeeded();
    let champion: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((ran.stderr.as_str(), &champion["outcome"]), ("", &json!("win")));
    assert!(champion["score"].as_i64() > hunter["score"].as_i64(), "{champion} {hunter}");
}

#[test]
fn the_champion_never_stalls_with_pills_left() {
    let folder = Folder::new();
    // With no loops every pill lies up a dead end, where waiting is safer than eating.
    for (seed, loops, ghosts) in
        [(1, 0, "champion"), (2, 0, "random"), (3, 50, "flank"), (4, 100, "champion")]
    {
        folder
            .asmlab(&format!(
                "lambdaman maze --width 11 --height 9 --ghosts 2 --seed {seed} --loops {loops} -o m.txt"
            ))
            .succeeded();
        let ran = folder
            .asmlab(&format!("lambdaman play --map m.txt --ghosts {ghosts} --trace - --json"))
            .succeeded();
        let rows = ran.stdout.lines().skip(1).filter_map(|row| row.split('\t').nth(1));
        let longest_fast = rows.collect::<Vec<_>>().chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap();
        assert!(
            longest_fast < 1500 && !ran.stdout.contains("timeout") && ran.stderr.is_empty(),
            "{seed}: {longest_fast}"
        );
    }
}

#[test]
fn the_champion_keeps_within_its_cycles_on_the_largest_maze() {
    let folder = Folder::new();
    let maze = folder.asmlab("lambdaman maze --width 256 --height 256 --ghosts 0").succeeded().stdout;
    // Ghosts near the start, and a few pills, make the game short.
    let (start, mut squares) = (maze.find('\\').unwrap(), maze.into_bytes());
    let mut pills: Vec<_> = (0..squares.len()).filter(|&index| squares[index] == b'.').collect();
    pills.sort_by_key(|index| (index / 257).abs_diff(start / 257) + (index % 257).abs_diff(start % 257));
    for (rank, index) in pills.into_iter().enumerate().skip(12) {
        squares[index] = if (100..104).contains(&rank) { b'=' } else { b' ' };
    }
    folder.write("m.txt", String::from_utf8(squares).unwrap().replace(['o', '%'], " ").replacen(' ', "%", 1));
    let ran = folder.asmlab("lambdaman play --map m.txt --ghosts random").succeeded();
    assert!(ran.stderr.is_empty() && ran.stdout.starts_with("win"), "{ran:?}");
}

#[test]
fn nearest_takes_the_shorter_of_two_ways() {
    // From the junction below the start, the pill's junction is 4 squares away to the left, and 8 to the right.
    let map = ["#########", "###\\#####", "##      #", "## #### #", "##   %  #", "##.######", "#########"];
    let folder = Folder::new();
    folder.write("m.txt", map.join("\n"));
    let ran = folder.asmlab("lambdaman play --map m.txt --lambdaman nearest").succeeded();
    assert_eq!(ran.stdout, format!("win: 40 points, 3 lives left, {} ticks\n", 5 * 127 + 1));
}

#[test]
fn a_game_can_be_scripted_and_leaves_pictures() {
    let folder = Folder::new();
    folder.write("m.txt", "######\n#.%\\.#\n######");
    let ran =
        folder.asmlab("lambdaman play --map m.txt --keys right@0,left@200 --record g.gif --screenshot s.png");
    assert_eq!(
        ran.succeeded().stdout,
        format!("win: 80 points, 3 lives left, {} ticks\n", 127 + 137 + 2 * 127 + 1)
    );
    let (width, pixels) = folder.picture("s.png");
    let tile = width / 6;
    assert_eq!(pixels[(tile + tile / 2) * width + tile + 3 * tile / 4], 0xff_d820, "Lambda-Man's back");
    let bytes = folder.read("g.gif");
    assert_eq!(gif::DecodeOptions::new().read_info(bytes.as_slice()).unwrap().into_iter().count(), 5);
}

#[test]
fn mistakes_name_their_file_and_line() {
    let folder = Folder::new();
    folder.write("m.txt", "#\\%#\n#x #");
    folder.write("g.ghc", "hlt\nmov 1,a");
    folder.write(
        "p.lisp",
        "(define (main world ghosts)\n  (pair 0 (lambda (n world)\n    (print n)\n    (pair (/ 1 n) Up))))",
    );
    let ran = folder.asmlab("lambdaman play --map m.txt --ghosts g.ghc").ended(65, "m.txt:2:2");
    assert!(ran.stderr.contains("g.ghc:2:5"));
    folder.asmlab("lambdaman play --lambdaman g.ghc").ended(2, "Lambda-Man runs on gcc");
    folder.asmlab("lambdaman play --map nowhere").ended(2, "the built-in ones are courtyard");
    folder.write("zero.ghc", "int 0\ndiv a,b");
    folder
        .asmlab("lambdaman play --strict --lambdaman nearest --ghosts random,zero.ghc")
        .ended(0, "zero.ghc:2:");
    folder.write("sum.lisp", "(define (main a b) (+ a b))");
    folder.asmlab("lambdaman play --lambdaman sum.lisp").ended(2, "it is no player");
    folder.asmlab("lambdaman play --human").ended(2, "--keys");
    folder.asmlab("lambdaman play --lambdaman p.lisp --trace p.lisp").ended(2, "one of the sources");
    let ran = folder.asmlab("lambdaman play --map keyhole --lambdaman p.lisp").ended(0, "p.lisp:4:");
    assert!(ran.stderr.starts_with("trace lambdaman: 0\n") && ran.stderr.contains("at tick 127 was undone"));
}

#[test]
fn a_tournament_gives_two_points_for_a_match_and_one_for_a_draw() {
    // On this map the recorded games give the hunter 22560 against allints, and the hasher 9270.
    let folder = Folder::new();
    for (team, player) in [("a", "hasher"), ("b", "hunter"), ("c/solution", "hasher")] {
        let read = |path: String| fs::read(own_cases().join(path)).unwrap();
        folder.write(&format!("{team}/lambdaman.gcc"), read(format!("lambdamen/{player}.gcc")));
        folder.write(&format!("{team}/ghost0.ghc"), read("ghosts/allints.ghc".into()));
        folder.write("maps/crowd.txt", read("maps/own-crowd.txt".into()));
    }
    let table =
        folder.asmlab("lambdaman tournament a best=b/lambdaman.gcc,b/ghost0.ghc c --maps maps").succeeded();
    let rows: Vec<_> = table
        .stdout
        .lines()
        .skip(1)
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(rows, ["1 4 2 0 0 45120 18540 best", "2 1 0 1 1 18540 31830 a", "3 1 0 1 1 18540 31830 c"]);

    let ran = folder.asmlab("lambdaman tournament a b --generate 2 --json").succeeded();
    let game = &serde_json::from_str::<Value>(&ran.stdout).unwrap()["games"][3];
    folder.asmlab(&format!("lambdaman {} -o m.txt", game["map"].as_str().unwrap())).succeeded();
    let again = play_in(&folder.path(""), "--map m.txt --lambdaman b/lambdaman.gcc --ghosts a/ghost0.ghc");
    assert!(again.starts_with(&format!("{{\"score\":{},", game["score"])), "{again} {game}");
}

#[test]
fn assembly_is_written_back_in_the_contests_syntax_and_plays_the_same() {
    let folder = Folder::new();
    folder.asmlab("example --copy .").succeeded();
    folder.asmlab("asm lambdaman/nearest.lisp -o p.gcc").succeeded();
    folder.asmlab("asm lambdaman/flank.ghc -o g.ghc").succeeded();
    assert_eq!(
        play_in(&folder.path(""), "--strict --lambdaman p.gcc --ghosts g.ghc"),
        play_in(&folder.path(""), "--lambdaman nearest --ghosts flank")
    );
}

#[test]
fn sources_mean_what_they_say_or_get_a_message() {
    let folder = Folder::new();
    folder.write("p.gcc", "LDC (1 | 2 == 2) + 2 * (1 && !0)\nRTN");
    assert_eq!(folder.asmlab("run p.gcc").succeeded().stdout, "3\n");
    folder.write("p.ghc", "mov pc,e\ne: hlt");
    folder.asmlab("asm p.ghc").ended(65, "`e` is a register");
    folder.write("k.lisp", "(define k 1)");
    folder.write("p.lisp", "(include \"k.lisp\") (include \"./k.lisp\") (define n 0) (define (start!) (set! n 5) 0) (define done (start!)) k");
    folder.asmlab("run p.lisp").ended(65, "would never happen");
}
