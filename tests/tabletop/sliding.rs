//! Sliding-block puzzles.

use yose::internals::solve::sliding::{Puzzle, Unsolved, Way};

const MEMORY: usize = 64 << 20;

fn moves(text: &str) -> Result<usize, String> {
    let puzzle = text.parse::<Puzzle>().map_err(|bad| bad.to_string())?;
    puzzle.solve(false, MEMORY).map(|slides| slides.len()).map_err(|why| why.to_string())
}

#[test]
fn huarong_dao_takes_81_moves_or_116_steps() {
    let puzzle: Puzzle = include_str!("../../data/puzzles/huarong-dao.txt").parse().unwrap();
    assert_eq!([false, true].map(|steps| puzzle.solve(steps, MEMORY).unwrap().len()), [81, 116]);
    assert!(matches!(puzzle.solve(false, 1 << 16), Err(Unsolved::TooLarge(_))));
}

#[test]
fn a_solution_can_be_followed_step_by_step() {
    let rows = ["ABBC", "ABBC", "DEEF", "DGHF", "I..J"];
    let mut board: Vec<_> = rows.concat().chars().collect();
    for slide in rows.join("\n").parse::<Puzzle>().unwrap().solve(false, MEMORY).unwrap() {
        let label = board[4 * (slide.from.0 - 1) + slide.from.1 - 1];
        assert_eq!(label.to_string(), slide.label);
        for way in slide.path {
            let cells: Vec<_> = (0..20).filter(|&cell| board[cell] == label).collect();
            cells.iter().for_each(|&cell| board[cell] = '.');
            for cell in cells {
                let (to, fits) = match way {
                    Way::Up => (cell - 4, true),
                    Way::Down => (cell + 4, true),
                    Way::Left => (cell - 1, cell % 4 > 0),
                    Way::Right => (cell + 1, cell % 4 < 3),
                };
                assert!(fits && std::mem::replace(&mut board[to], label) == '.');
            }
        }
    }
    assert_eq!([13, 14, 17, 18].map(|cell| board[cell]), ['B'; 4]);
}

#[test]
fn other_ways_of_drawing_give_the_same_puzzle() {
    for text in [
        "# the classic\n\n1 2 2 3\n1 2 2 3\n4 5 5 6\n4 7 8 6\n9 0 0 10\n",
        "######\n#ABBC#\n#ABBC#\n#DEEF#\n#DGHF#\n#I  J#\n######",
        "ABBC  \nABBC  \nDEEF  \nDGHF  \nI  J  \n",
        "  ABBC\n  ABBC \n  DEEF\t\n  DGHF\n  I  J\n",
        "ABBC\n\nABBC\n\nDEEF\n\nDGHF\n\nI..J\n\n",
        "ABBC\nABBC\nDEEF\nDGHF\nI__J\nGoal:\n....\n....\n....\n.BB.\n.BB.",
    ] {
        assert_eq!(moves(text), Ok(81), "{text}");
    }
}

#[test]
fn a_goal_may_name_every_block() {
    assert_eq!(moves("123\n45.\n\n413\n.25"), Ok(4));
    assert_eq!(moves("12\n3.\n\n12\n3."), Ok(0));
    assert!(moves("12\n3.\n\n21\n3.").unwrap_err().ends_with("none of its 12 positions"));
}

#[test]
fn a_bad_drawing_gets_its_line_and_cause() {
    for (text, error) in [
        ("", "line 1: there is no drawing"),
        ("AA.\nB.", "line 2: this row has 2 cells"),
        ("A.\nB.", "line 1: no goal is evident"),
        ("AA.\n...\n\n..\n..", "line 4: the goal must be 3x2"),
        ("AA.\n...\n\nA..\nA..", "line 4: the start has no block A of this shape"),
        (&"A........\n".repeat(8), "line 1: a puzzle may have at most 64 cells"),
        (&"A\n".repeat(40_000), "line 32769: a puzzle's file may have at most 64 KiB"),
    ] {
        let found = moves(text).unwrap_err();
        assert!(found.starts_with(error), "{found}");
    }
}
