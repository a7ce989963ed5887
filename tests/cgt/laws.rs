//! The algebra's laws on seeded random games, and its order against plain play.

use std::cmp::Ordering;
use yose::cgt::{Error, Game, Games, Rational, Side};
use yose::internals::random::Random;

fn random_game(games: &mut Games, random: &mut Random, depth: usize) -> Game {
    if depth == 0 || random.below(6) == 0 {
        let value = Rational::new(random.below(13) as i64 - 6, 1 << random.below(2)).unwrap();
        return if random.below(3) == 0 { Game::ZERO } else { games.number(value).unwrap() };
    }
    let [left, right] = [(); 2].map(|()| {
        (0..=random.below(2)).map(|_| random_game(games, random, depth - 1)).collect::<Vec<_>>()
    });
    games.from_options(&left, &right).unwrap()
}

fn for_triples(mut check: impl FnMut(&mut Games, [Game; 3]) -> Result<(), Error>) {
    let (mut games, mut random) = (Games::new(), Random::new(1));
    for _ in 0..400 {
        let triple = [3, 3, 2].map(|depth| random_game(&mut games, &mut random, depth));
        check(&mut games, triple).unwrap();
    }
}

#[test]
fn games_form_an_ordered_group() {
    for_triples(|games, [a, b, c]| {
        let (ab, bc, ac) = (games.add(a, b)?, games.add(b, c)?, games.add(a, c)?);
        assert_eq!(games.add(ab, c)?, games.add(a, bc)?);
        assert_eq!(games.add(ac, b)?, games.add(a, bc)?);
        assert_eq!(games.subtract(a, a)?, Game::ZERO);
        assert_eq!(games.subtract(ab, b)?, a);
        assert_eq!(games.compare(ac, bc)?, games.compare(a, b)?);
        Ok(())
    });
}

#[test]
fn means_add_and_a_sum_is_no_hotter_than_its_parts() {
    for_triples(|games, [a, b, _]| {
        let sum = games.add(a, b)?;
        let [x, y, both] = [a, b, sum].map(|game| games.thermograph(game).unwrap().clone());
        assert_eq!(both.mean(), x.mean().plus(y.mean())?);
        let hottest = x.temperature().max(y.temperature());
        assert!(both.temperature() <= hottest);
        assert!(both.temperature() == hottest || x.temperature() == y.temperature());
        Ok(())
    });
}

#[test]
fn cooling_is_linear_and_its_stops_are_the_walls() {
    for_triples(|games, [a, b, _]| {
        for tax in [Rational::new(1, 4)?, 1.into(), Rational::new(5, 2)?] {
            let sum = games.add(a, b)?;
            let (cool_a, cool_b) = (games.cool(a, tax)?, games.cool(b, tax)?);
            assert_eq!(games.cool(sum, tax)?, games.add(cool_a, cool_b)?);
            for side in Side::BOTH {
                assert_eq!(games.stop(cool_a, side), games.thermograph(a)?.wall(side).at(tax)?);
            }
        }
        Ok(())
    });
}

#[test]
fn both_printed_forms_read_back() {
    for_triples(|games, [a, b, c]| {
        for game in [a, b, games.add(b, c)?] {
            for text in [format!("{}", games.display(game)), format!("{:#}", games.display(game))] {
                assert_eq!(games.parse(&text)?, game, "{text}");
            }
        }
        Ok(())
    });
}

/// A game as it is defined, with nothing simplified.
struct Tree([Vec<Tree>; 2]);

impl Tree {
    fn random(random: &mut Random, depth: usize, all_small: bool) -> Self {
        let least = usize::from(all_small);
        let ends = depth == 0 || random.below(5) == 0;
        Self([(); 2].map(|()| {
            let count = if ends { 0 } else { least + random.below(3 - least) };
            (0..count).map(|_| Self::random(random, depth - 1, all_small)).collect()
        }))
    }

    fn value(&self, games: &mut Games) -> Game {
        let [left, right]: [Vec<_>; 2] =
            self.0.each_ref().map(|options| options.iter().map(|tree| tree.value(games)).collect());
        games.from_options(&left, &right).unwrap()
    }

    fn at_most(&self, other: &Self) -> bool {
        !self.0[0].iter().any(|left| other.at_most(left))
            && !other.0[1].iter().any(|right| right.at_most(self))
    }
}

#[test]
fn equal_games_get_one_handle_and_the_order_is_that_of_the_definition() {
    let (mut games, mut random) = (Games::new(), Random::new(2));
    for _ in 0..20_000 {
        let [a, b] = [4, 3].map(|depth| Tree::random(&mut random, depth, false));
        let (x, y) = (a.value(&mut games), b.value(&mut games));
        let order = games.compare(x, y).unwrap();
        assert_eq!(order.is_some_and(Ordering::is_le), a.at_most(&b));
        assert_eq!(order.is_some_and(Ordering::is_ge), b.at_most(&a));
        assert_eq!(order == Some(Ordering::Equal), x == y);
    }
}

#[test]
fn atomic_weights_add() {
    let (mut games, mut random) = (Games::new(), Random::new(3));
    for _ in 0..500 {
        let [a, b] = [5, 4].map(|depth| Tree::random(&mut random, depth, true).value(&mut games));
        let sum = games.add(a, b).unwrap();
        let [a, b, sum] = [a, b, sum].map(|game| games.atomic_weight(game).unwrap().unwrap());
        assert_eq!(games.add(a, b).unwrap(), sum);
    }
}
