//! The files that other tools read.

use approx::assert_relative_eq;
use chutes::DMatrix;
use dashu_ratio::RBig;

use crate::running::{fed, run, stdout};

fn column(csv: &str, name: &str) -> Vec<f64> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let index = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    reader.records().map(|record| record.unwrap()[index].parse().unwrap()).collect()
}

/// The mean from state 0 by a plain LU, where the first `goal` states each cost a turn.
fn mean_of(matrix: DMatrix<f64>, goal: usize) -> f64 {
    let transient = matrix.remove_row(goal).remove_column(goal);
    let turns = DMatrix::from_fn(transient.nrows(), 1, |state, _| f64::from(state < goal));
    (DMatrix::identity(transient.nrows(), transient.nrows()) - transient)
        .lu()
        .solve(&turns)
        .unwrap()[0]
}

/// Althoen, King and Schilling (1993).
const CLASSIC_MEAN: f64 = 39.225122308;

#[test]
fn the_tables_give_the_published_mean() {
    let matrix = stdout("export matrix");
    let columns: Vec<f64> = (0..=100).flat_map(|to| column(&matrix, &to.to_string())).collect();
    assert_relative_eq!(
        mean_of(DMatrix::from_vec(101, 101, columns), 100),
        CLASSIC_MEAN,
        max_relative = 1e-9
    );
    assert_relative_eq!(
        column(&stdout("export distribution"), "survival").iter().sum::<f64>(),
        CLASSIC_MEAN,
        max_relative = 1e-9
    );
    assert_relative_eq!(
        column(&stdout("export squares"), "turns_left")[0],
        CLASSIC_MEAN,
        max_relative = 1e-9
    );
}

#[test]
fn the_table_of_jumps_reads_back_as_the_board() {
    let jumps = stdout("export jumps");
    assert_relative_eq!(column(&jumps, "expected_uses")[10], 1.0 / 6.0, max_relative = 1e-14);
    assert_eq!(fed("export jumps --board -", &jumps).stdout, jumps);
}

#[test]
fn the_prism_model_is_exact_and_has_the_reference_mean() {
    let model = stdout("export prism --roll-again 6 --three-in-a-row undo");
    let commands: Vec<&str> =
        model.lines().filter_map(|line| line.split_once(" -> ")).map(|parts| parts.1).collect();
    let mut matrix = DMatrix::zeros(commands.len(), commands.len());
    for (from, command) in commands.iter().enumerate() {
        let mut sum = RBig::ZERO;
        for (chance, to) in command.split(" + ").map(|update| update.split_once(":(s'=").unwrap()) {
            let chance: RBig = chance.parse().unwrap();
            matrix[(from, to.trim_end_matches([')', ';']).parse().unwrap())] =
                chance.to_f64().value();
            sum += chance;
        }
        assert_eq!(sum, RBig::ONE);
    }
    // The reference case "three sixes: undo".
    assert_relative_eq!(mean_of(matrix, 100), 33.444, max_relative = 2e-5);
    assert!(
        model.contains("rewards \"turns\"\n  s<100 : 1;")
            && model.contains("label \"done\" = s=100;")
    );
}

#[test]
fn a_table_warns_of_what_its_sums_leave_out() {
    for what in ["fundamental", "fundamental --exact", "distribution", "jumps", "squares"] {
        let trap = "from square 99 the goal cannot be reached";
        assert!(run(&format!("export {what} --die 2d6")).stderr.contains(trap), "{what}");
        assert!(!run(&format!("export {what}")).stderr.contains("warning"), "{what}");
    }
    // A game lasts past turn t with chance (1 - 1/100,000)^t.
    let long = run("export distribution --board blank --size 1 --die 1:1,2:99999").stderr;
    assert!(long.contains("stops at turn 99,999") && long.contains("3.68e-1"), "{long}");
}

#[test]
fn a_transition_matrix_with_a_trap_says_so() {
    for flags in ["", "--exact"] {
        let remarks =
            run(&format!("export matrix --board blank --size 6 --die 2d2 {flags}")).stderr;
        assert!(remarks.contains("from square 5 the goal cannot be reached"), "{remarks}");
    }
}
