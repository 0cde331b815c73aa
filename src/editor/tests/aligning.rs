use winze_map::alignment::UvPlane;
use winze_scene::assets::scenery::usual_uvs;

use super::*;

/// A square tunnel of two sectors, 2 and 3, with the picture on its right wall, which is selected.
fn papered() -> (Draft, [FaceId; 2]) {
    let square = Extrusion {
        length: 48.0,
        bend: Vec2::ZERO,
        twist: 0.0,
        outline: Some(Outline::rectangle(30.0, 20.0)),
        has_lamp: false,
    };
    let mut draft = made_by(&[Edit::Extrude(square)]);
    let walls = [2, 3].map(|sector| wall(&draft, sector, Vec3::X));
    draft.picks = vec![Pick::Face(walls[0])];
    draft.apply(&Edit::Paint(banner())).unwrap();
    (draft, walls)
}

fn plane(draft: &Draft, id: FaceId, layer: Layer) -> UvPlane {
    let (map, face) = (draft.map(), draft.map().face(id));
    UvPlane::fit(
        &map.corners(face),
        &face.aligned(layer).cloned().or(usual_uvs(map, face, layer)).unwrap(),
    )
}

fn assert_near(found: Vec2, wanted: Vec2) {
    assert!(found.abs_diff_eq(wanted, 2e-3), "{found} is not {wanted}");
}

#[test]
fn each_figure_is_set_by_itself_and_moves_the_picture_that_way() {
    let (mut draft, [face, _]) = papered();
    let (middle, usual) =
        (Pick::Face(face).centre(draft.map()), plane(&draft, face, Layer::Surface));
    let mut align = |align| {
        draft.apply(&Edit::Align(Layer::Surface, align)).unwrap();
        (
            plane(&draft, face, Layer::Surface),
            edit::placement(draft.map(), face, Layer::Surface).unwrap(),
        )
    };
    // Seen from inside, the right wall's right is +z. One repeat is its 24 units.
    assert_near(align(Align::Offset(0, 0.25)).0.uv(middle + Vec3::Z * 6.0), usual.uv(middle));
    assert_near(align(Align::Scale(1, 2.0)).0.change(Vec3::Y * 20.0), Vec2::Y * 0.5);
    assert_near(align(Align::Flip(true)).0.change(Vec3::Z * 24.0), Vec2::NEG_X);
    let (turned, placement) = align(Align::Turn(90.0));
    assert_near(turned.change(Vec3::NEG_Z * 20.0), Vec2::Y * 0.5);
    assert_eq!(
        (placement.offset, placement.scale, placement.turn, placement.is_flipped),
        (Vec2::X * 0.25, Vec2::new(1.0, 2.0), 90.0, true)
    );
    assert_near(align(Align::Fit).0.change(Vec3::new(0.0, 20.0, 24.0)).abs(), Vec2::ONE);
    assert_near(align(Align::Reset).0.uv(Vec3::ONE), usual.uv(Vec3::ONE));
}

#[test]
fn a_picture_is_carried_along_a_wall_and_round_a_corner_with_no_seam() {
    let (mut draft, [first, second]) = papered();
    draft.apply(&Edit::Align(Layer::Surface, Align::Scale(0, 1.7))).unwrap();
    let roof = wall(&draft, 3, Vec3::Y);
    draft.picks = [first, roof, second].map(Pick::Face).into();
    draft.apply(&Edit::Align(Layer::Surface, Align::Carry)).unwrap();
    let [source, along, above] =
        [first, second, roof].map(|own| plane(&draft, own, Layer::Surface));
    let edge = Pick::Face(second).centre(draft.map()) + Vec3::Y * 10.0;
    assert_near(along.uv(edge), source.uv(edge));
    assert_near(above.uv(edge - Vec3::X * 5.0), source.uv(edge + Vec3::Y * 5.0));
    assert_eq!(draft.map().face(roof).surface, draft.map().face(first).surface);
}

#[test]
fn splitting_and_stretching_leave_a_picture_where_it_was_and_a_moved_room_takes_it_along() {
    let (mut draft, [face, _]) = papered();
    let (spot, before) = (
        Pick::Face(face).centre(draft.map()) + Vec3::ONE.with_x(0.0),
        plane(&draft, face, Layer::Surface),
    );
    let assert_in_place = |draft: &Draft, count: usize, shift: Vec3| {
        let papered = Vec::from_iter(
            draft.map().all_faces().filter(|own| own.1.surface.picture.is_some()).map(|own| own.0),
        );
        assert_eq!(papered.len(), count);
        papered.into_iter().for_each(|own| {
            assert_near(plane(draft, own, Layer::Surface).uv(spot + shift), before.uv(spot))
        });
    };
    draft.picks = vec![Pick::Face(wall(&draft, 2, Vec3::NEG_Z))];
    draft.apply(&Edit::Transform(Affine3A::from_translation(Vec3::NEG_Z * 15.0))).unwrap();
    assert_in_place(&draft, 1, Vec3::ZERO);
    draft.step(HistoryStep::Undo);
    draft.picks = vec![Pick::Sector(2)];
    draft.apply(&Edit::Split(Some(Vec3::Z))).unwrap();
    assert_in_place(&draft, 2, Vec3::ZERO);
    draft.picks = Mode::Sector.all(draft.map());
    draft.apply(&Edit::Transform(Affine3A::from_translation(Vec3::splat(7.0)))).unwrap();
    assert_in_place(&draft, 2, Vec3::splat(7.0));
}

#[test]
fn a_wide_decal_keeps_its_shape_as_it_is_put_on_and_when_it_is_fitted() {
    let (mut draft, [face, _]) = papered();
    for edit in [
        Edit::Decorate(Some(banner())),
        Edit::Align(Layer::Decal, Align::Scale(0, 0.5)),
        Edit::Align(Layer::Decal, Align::Scale(1, 0.5)),
        Edit::Align(Layer::Decal, Align::Fit),
    ] {
        draft.apply(&edit).unwrap();
        let size = Vec2::from(plane(&draft, face, Layer::Decal).gradients.map(Vec3::length_recip));
        if matches!(edit, Edit::Decorate(_) | Edit::Align(_, Align::Fit)) {
            assert_near(size / 24.0, Vec2::new(1.0, 0.25));
        }
    }
}

#[test]
fn one_repeat_spans_two_walls_and_painting_them_again_leaves_it() {
    let (mut draft, walls) = papered();
    draft.picks = walls.map(Pick::Face).into();
    for edit in [Edit::Align(Layer::Surface, Align::Span), Edit::Paint(banner())] {
        draft.apply(&edit).unwrap();
        let planes = walls.map(|own| plane(&draft, own, Layer::Surface));
        assert_near(planes[0].centre_uv.midpoint(planes[1].centre_uv), Vec2::splat(0.5));
        assert_near(planes[1].change(Vec3::new(0.0, 20.0, 48.0)).abs(), Vec2::ONE);
    }
}
