//! The cycles and the space that programs take.

use crate::support::{compiled, run};

/// The cycles of one round of a loop that runs `ROUNDS` times.
fn cycles_a_round(source: &str) -> u64 {
    let cycles = |rounds| run(&source.replace("ROUNDS", rounds)).cycles;
    (cycles("200") - cycles("100")) / 100
}

#[test]
fn ten_million_tail_calls_take_constant_space() {
    // Were anything kept for each call, the machine's ten million cells would not do.
    let direct = "(let next ((n 10000001)) (if (= n 0) 7 (next (- n 1))))";
    let mutual = "(define (ping n) (match n (0 #t) (_ (pong (- n 1)))))
        (define (pong n) (and (!= n 0) (ping (- n 1))))
        (ping 10000001)";
    assert_eq!([run(direct).text, run(mutual).text], ["7", "#f"]);
    let endless = run("(define (deep n) (+ 1 (deep n))) (deep 0)").text;
    assert!(endless.contains("cells of memory are used up"), "{endless}");
}

#[test]
fn loops_are_tight() {
    assert_eq!(cycles_a_round("(let next ((n ROUNDS)) (if (= n 0) 0 (next (- n 1))))"), 6);
    let making = cycles_a_round("(null? (range 0 ROUNDS))");
    assert_eq!(cycles_a_round("(fold (lambda (x total) (+ x total)) 0 (range 0 ROUNDS))") - making, 11);
    let with_cell = "(let ((c (ref 0))) (do ((n ROUNDS (- n 1))) ((= n 0)) (set-ref! c (deref c))))";
    assert_eq!(cycles_a_round(with_cell), 16);
}

#[test]
fn what_is_known_or_unused_costs_nothing() {
    let size = |source| compiled(source).placed.len();
    let known = "(define width 6) (define (unused) (sort < '(1)))
        (match (neighbour (pair (* width 7) 0) (opposite Up)) ((pair x _) (max x 3)))";
    assert_eq!((size(known), run(known).text.as_str()), (2, "42"));
    assert_eq!(size("(define (main xs) (if (null? xs) 0 (car xs)))"), 8);
}

#[test]
fn the_collections_take_logarithmic_time() {
    let fill_dict = "(dict-has? (fold (lambda (k d) (dict-set d k k)) (make-dict <) (range 0 SIZE)) 0)";
    let drain_heap = "(let next ((h (fold (lambda (k h) (heap-insert h k)) (make-heap >) (range 0 SIZE))))
        (match (heap-pop h) (None 0) ((Some (pair _ rest)) (next rest))))";
    let fill_array = "(array-length (fold (lambda (i a) (array-set a i (array-ref a i))) (make-array SIZE 0) (range 0 SIZE)))";
    for source in [fill_dict, &fill_dict.replace('<', ">"), drain_heap, fill_array] {
        let cycles = |size| run(&source.replace("SIZE", size)).cycles;
        assert!(cycles("2000") < 20 * cycles("200"), "{source}");
    }
}
