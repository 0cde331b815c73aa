//! Paths and cover.

use glam::{DVec2, IVec2};

use super::*;

fn path(rows: &[&str]) -> Route {
    let layout = layout(rows);
    Route::between(&layout, layout.starts()[0], layout.starts()[1]).unwrap()
}

fn assert_near(points: &[Vec2], expected: &[(f32, f32)]) {
    let alike =
        points.iter().zip(expected).all(|(point, &other)| point.abs_diff_eq(other.into(), 1e-4));
    assert!(alike && points.len() == expected.len(), "{points:?}");
}

#[test]
fn an_obstacle_adds_its_nearest_corner_and_that_corners_neighbour_nearest_the_goal() {
    assert_near(path(&["P.....E", "...#..."]).points(), &[(0.5, 0.5), (6.5, 0.5)]);
    let round_one = path(&["........", "P..##...", "...##..E", "........"]);
    assert_near(round_one.points(), &[(0.5, 1.5), (2.6, 0.6), (5.4, 0.6), (7.5, 2.5)]);
}

#[test]
fn obstacles_are_passed_nearest_first() {
    let route = path(&["...........", "P.##...##..", "..##...##.E", "..........."]);
    assert!(!route.was_searched() && route.points().is_sorted_by_key(|point| point.x));
    assert_near(&route.points()[..3], &[(0.5, 1.5), (1.6, 0.6), (4.4, 0.6)]);
}

#[test]
fn a_line_that_only_grazes_a_corner_still_goes_round_it() {
    let layout = layout(&["P....", "..#..", "....E"]);
    let route = Route::between(&layout, vec2(0.5, 0.8), vec2(4.5, 0.8)).unwrap();
    assert_near(route.points(), &[(0.5, 0.8), (1.6, 0.6), (3.4, 0.6), (4.5, 0.8)]);
}

#[test]
fn a_long_wall_may_take_a_third_corner() {
    let route = path(&["......E..", ".#######.", "..P......"]);
    assert_near(route.points(), &[(2.5, 2.5), (0.6, 2.4), (8.4, 2.4), (8.4, 0.6), (6.5, 0.5)]);
}

#[test]
fn where_a_wall_touches_the_side_the_way_is_searched_for() {
    let route = path(&["P.#.E", "..#..", "..#..", "....."]);
    assert!(route.was_searched());
    assert_near(route.points(), &[(0.5, 0.5), (1.6, 3.4), (3.4, 3.4), (4.5, 0.5)]);
}

#[test]
fn there_is_no_way_through_a_corner_into_an_obstacle_or_off_the_grid() {
    let layout = layout(&["P.E#.", "...#.", "....#"]);
    for goal in [
        vec2(4.5, 0.5),
        vec2(3.5, 0.5),
        vec2(2.8, 0.5),
        vec2(-0.5, 0.5),
        vec2(0.1, 0.5),
        vec2(9e9, 0.5),
    ] {
        assert_eq!(Route::between(&layout, vec2(0.5, 0.5), goal), None, "{goal}");
    }
}

/// The hiding place of a soldier at `E` from a threat at `P`.
fn hiding_place(rows: &[&str]) -> Option<Vec2> {
    let layout = layout(rows);
    let [threat, soldier] = layout.starts();
    cover::take(&layout, soldier, threat)?.route.points().last().copied()
}

#[test]
fn he_hides_behind_the_nearest_obstacle_on_the_line_through_its_centre() {
    let spot = hiding_place(&[
        "P...........",
        ".......E....",
        "........#...",
        "...........#",
        "............",
    ])
    .unwrap();
    assert_near(&[spot], &[(9.4, 2.725)]);
}

#[test]
fn a_spot_that_is_not_free_or_means_running_at_the_threat_is_passed_over() {
    let against_the_wall =
        ["P........E#", "...........", "...........", "........#..", "..........."];
    assert!(hiding_place(&against_the_wall).unwrap().y > 3.0);
    let nearer =
        ["P.......E........", ".....#...........", "..............#..", "................."];
    assert!(hiding_place(&nearer).unwrap().x > 15.0);
}

#[test]
fn if_every_spot_is_nearer_he_takes_the_least_bad_and_with_none_he_has_no_cover() {
    let spot =
        hiding_place(&["P.............E", "...#...........", ".........#.....", "..............."])
            .unwrap();
    assert!((10.0..11.0).contains(&spot.x), "{spot}");
    assert_eq!(hiding_place(&["P...", "...E"]), None);
}

#[test]
fn behind_a_wall_whose_line_ends_in_the_side_he_still_finds_a_spot() {
    let rows = ["......", "P....E", "...###", "......"];
    let layout = layout(&rows);
    assert!(!layout.is_in_sight(layout.starts()[0], hiding_place(&rows).unwrap()));
}

/// An arena as bare cells, judged with none of the game's own geometry.
struct Grid {
    size: IVec2,
    solid: Vec<IVec2>,
}

impl Grid {
    fn random(rng: &mut Rng, apart: bool) -> (Self, Layout) {
        let mut roll = |most: usize| rng.below(most) as i32;
        let size = IVec2::new(12 + roll(53), 12 + roll(53));
        let (mut solid, gap) = (Vec::<IVec2>::new(), i32::from(apart));
        for _ in 0..size.element_product() / (6 + roll(30)) {
            let length = 1 + roll(6);
            let extent =
                [IVec2::ONE, IVec2::splat(2), IVec2::new(length, 1), IVec2::new(1, length)]
                    [roll(4) as usize];
            let low = IVec2::new(roll(size.x as usize), roll(size.y as usize));
            let fits = (low - gap).min_element() >= 0
                && (low + extent + gap).cmple(size).all()
                && low.element_sum() > 1;
            let is_near =
                |cell: &IVec2| cell.cmpge(low - 1).all() && cell.cmple(low + extent).all();
            if fits && !(apart && solid.iter().any(is_near)) {
                solid.extend(
                    (0..extent.element_product())
                        .map(|n| low + IVec2::new(n % extent.x, n / extent.x)),
                );
            }
        }
        let mut rows = vec![vec![b'.'; size.x as usize]; size.y as usize];
        solid.iter().for_each(|cell| rows[cell.y as usize][cell.x as usize] = b'#');
        rows[0][..2].copy_from_slice(b"PE");
        let layout =
            Layout::from_text(std::str::from_utf8(&rows.join(&b'\n')).unwrap(), "random").unwrap();
        (Self { size, solid }, layout)
    }

    /// How near a line comes to any obstacle, up to 1. That is convex along the line for each cell.
    fn clearance(&self, a: Vec2, b: Vec2) -> f64 {
        let (a, b) = (a.as_dvec2(), b.as_dvec2());
        let across = (b - a).normalize_or_zero().perp();
        let centres = self.solid.iter().map(|cell| cell.as_dvec2() + 0.5);
        let near = |c: &DVec2| {
            c.cmpge(a.min(b) - 1.0).all()
                && c.cmple(a.max(b) + 1.0).all()
                && across.dot(c - a).abs() < 1.1
        };
        let gap = |centre: DVec2| {
            let at = |t: f64| ((a.lerp(b, t) - centre).abs() - 0.5).max(DVec2::ZERO).length();
            let (low, _) = (0..40).fold((0.0, 1.0), |(low, high): (f64, f64), _| {
                let third = (high - low) / 3.0;
                if at(low + third) < at(high - third) {
                    (low, high - third)
                } else {
                    (low + third, high)
                }
            });
            at(low)
        };
        centres.filter(near).map(gap).fold(1.0, f64::min)
    }

    fn standing_place(&self, rng: &mut Rng) -> Vec2 {
        loop {
            let point = vec2(rng.unit(), rng.unit()) * (self.size.as_vec2() - 0.6) + 0.3;
            if self.clearance(point, point) >= 0.3 {
                return point;
            }
        }
    }

    fn reachable_from(&self, start: Vec2) -> std::collections::HashSet<IVec2> {
        let mut seen: std::collections::HashSet<IVec2> = self.solid.iter().copied().collect();
        let (mut pending, mut reached) = (vec![start.as_ivec2()], std::collections::HashSet::new());
        while let Some(cell) = pending.pop() {
            if cell.min_element() >= 0 && cell.cmplt(self.size).all() && seen.insert(cell) {
                reached.insert(cell);
                pending.extend([
                    cell + IVec2::X,
                    cell - IVec2::X,
                    cell + IVec2::Y,
                    cell - IVec2::Y,
                ]);
            }
        }
        reached
    }

    fn assert_clear(&self, route: &Route) {
        for (a, b) in route.legs() {
            let inside = b.min(self.size.as_vec2() - b).min_element() > 0.2998;
            assert!(inside && self.clearance(a, b) > 0.2998, "{route:?}");
        }
    }
}

/// 500 arenas of each kind, with 100 paths and 10 covers in each.
#[test]
fn a_hundred_thousand_routes_are_clear_and_none_fails_and_every_cover_hides() {
    for apart in [true, false] {
        let (mut rng, mut searched, mut cut_off, mut covers) = (Rng::new(1, apart.into()), 0, 0, 0);
        for _ in 0..500 {
            let (grid, layout) = Grid::random(&mut rng, apart);
            for _ in 0..10 {
                let start = grid.standing_place(&mut rng);
                let reachable = grid.reachable_from(start);
                for goal in [(); 10].map(|()| grid.standing_place(&mut rng)) {
                    let route = Route::between(&layout, start, goal);
                    assert_eq!(
                        route.is_some(),
                        reachable.contains(&goal.as_ivec2()),
                        "{start} to {goal}"
                    );
                    cut_off += usize::from(route.is_none());
                    let Some(route) = route else { continue };
                    assert_eq!(
                        (route.points().first(), route.points().last()),
                        (Some(&start), Some(&goal))
                    );
                    grid.assert_clear(&route);
                    searched += usize::from(route.was_searched());
                }
                let threat = grid.standing_place(&mut rng);
                if let Some(cover) = cover::take(&layout, start, threat) {
                    grid.assert_clear(&cover.route);
                    assert!(grid.clearance(threat, *cover.route.points().last().unwrap()) < 1e-4);
                    covers += 1;
                }
            }
        }
        println!(
            "apart: {apart}; of 50000 paths {searched} were searched for and {cut_off} had no way; {covers} of 5000 covers"
        );
        assert!(
            covers > 4900 && (if apart { searched < 500 } else { searched > 0 && cut_off > 0 })
        );
    }
}
