//! The shaders' sources.

use winze_scene::Quality;
use winze_shaders::{
    COMMON, LIGHTING, MODELS, OVERLAY, PICTURED, PLAIN_MODELS, PLAIN_WALLS, POSED, POST, SKY,
    SPRITES, TILES, WALLS,
};

const MODULES: [&[&str]; 5] = [
    &[LIGHTING, WALLS, SKY, PLAIN_WALLS],
    &[LIGHTING, MODELS, PLAIN_MODELS],
    &[SPRITES],
    &[OVERLAY],
    &[POST],
];
const PICTURED_MODULES: [&[&str]; 2] =
    [&[LIGHTING, TILES, WALLS, PICTURED], &[LIGHTING, TILES, MODELS, POSED]];

/// For walls, models, sprites, the overlay and finishing. With `encode`, they apply gamma themselves.
pub fn sources(quality: Quality, encode: bool) -> [String; 5] {
    MODULES.map(|parts| joined(parts, quality, encode))
}

/// The same for the walls and the models that have Descent's pictures.
pub fn pictured_sources(quality: Quality, encode: bool) -> [String; 2] {
    PICTURED_MODULES.map(|parts| joined(parts, quality, encode))
}

fn joined(parts: &[&str], quality: Quality, encode: bool) -> String {
    format!(
        "const QUALITY = {};\nconst ENCODE = {encode};\n{COMMON}{}",
        quality as u8,
        parts.concat()
    )
}

#[cfg(test)]
mod tests {
    use naga::back::{glsl, hlsl, msl};
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    use naga::{BinaryOperator, Expression, Handle, Literal, MathFunction};

    use super::*;

    fn modules() -> impl Iterator<Item = naga::Module> {
        let variants = [
            (Quality::Plain, false),
            (Quality::Low, true),
            (Quality::Medium, false),
            (Quality::High, false),
        ];
        let sources = variants.into_iter().flat_map(|(quality, encode)| {
            sources(quality, encode).into_iter().chain(pictured_sources(quality, encode))
        });
        sources.map(|source| naga::front::wgsl::parse_str(&source).unwrap())
    }

    #[test]
    fn every_shader_translates_for_metal_direct3d_and_webgl() {
        for module in modules() {
            let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
            let info = validator.validate(&module).unwrap();
            let options = msl::Options { lang_version: (2, 0), ..Default::default() };
            let (_, metal) =
                msl::write_string(&module, &info, &options, &Default::default()).unwrap();
            assert!(metal.entry_point_names.iter().all(Result::is_ok));

            let (mut text, options, pipeline) =
                (String::new(), Default::default(), Default::default());
            let direct3d =
                hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None);
            assert!(direct3d.unwrap().entry_point_names.iter().all(Result::is_ok));

            let version = glsl::Version::Embedded { version: 300, is_webgl: true };
            let options = glsl::Options { version, ..Default::default() };
            for entry in &module.entry_points {
                let (shader_stage, entry_point) = (entry.stage, entry.name.clone());
                let pipeline = glsl::PipelineOptions { shader_stage, entry_point, multiview: None };
                let writer = glsl::Writer::new(
                    &mut text,
                    &module,
                    &info,
                    &options,
                    &pipeline,
                    Default::default(),
                );
                writer.and_then(|mut writer| writer.write()).unwrap();
            }
        }
    }

    /// Lavapipe would compile the shader anew in every frame, at ten times the frame's cost.
    #[test]
    fn no_shader_branches_on_a_global() {
        let mut all =
            sources(Quality::Low, false).into_iter().chain(pictured_sources(Quality::Low, false));
        assert!(all.all(|source| !source.contains("if globals.")));
    }

    /// An edge is a number, or a number plus something that is never negative.
    fn least(function: &naga::Function, edge: Handle<Expression>) -> Option<f32> {
        match function.expressions[edge] {
            Expression::Literal(Literal::F32(number)) => Some(number),
            Expression::Binary { op: BinaryOperator::Add, left, .. } => least(function, left),
            _ => None,
        }
    }

    /// Metal and SPIR-V leave the result undefined otherwise.
    #[test]
    fn the_edges_of_every_smoothstep_are_in_order() {
        let mut count = 0;
        for module in modules() {
            let entries = module.entry_points.iter().map(|entry| &entry.function);
            for function in module.functions.iter().map(|(_, function)| function).chain(entries) {
                for (_, expression) in function.expressions.iter() {
                    if let Expression::Math {
                        fun: MathFunction::SmoothStep,
                        arg,
                        arg1: Some(arg1),
                        ..
                    } = *expression
                    {
                        let edges = least(function, arg).zip(least(function, arg1));
                        assert!(
                            edges.is_some_and(|(low, high)| low < high),
                            "{:?}: {edges:?}",
                            function.name
                        );
                        count += 1;
                    }
                }
            }
        }
        assert!(count > 0);
    }

    #[test]
    fn lighting_varyings_use_centroid_sampling() {
        let mut centroid_names = std::collections::BTreeSet::new();
        for source in sources(Quality::High, false) {
            for (_, declared) in naga::front::wgsl::parse_str(&source).unwrap().types.iter() {
                let naga::TypeInner::Struct { members, .. } = &declared.inner else { continue };
                let is_centroid = |member: &&naga::StructMember| {
                    matches!(
                        member.binding,
                        Some(naga::Binding::Location {
                            sampling: Some(naga::Sampling::Centroid),
                            ..
                        })
                    )
                };
                centroid_names.extend(
                    members.iter().filter(is_centroid).flat_map(|member| member.name.clone()),
                );
            }
        }
        assert_eq!(
            Vec::from_iter(centroid_names),
            [
                "form_tone",
                "light",
                "moving",
                "normal",
                "normal_light",
                "stain_metal",
                "to_light_inside"
            ]
        );
    }
}
