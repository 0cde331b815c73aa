//! Gives both sides of each portal the same vertices.

use super::Map;

impl Map {
    /// Makes the corners that meet across a portal one vertex, so that moving it tears nothing.
    pub fn weld(&mut self) {
        let mut leaders: Vec<u32> = (0..self.vertices.len() as u32).collect();
        let leader = |leaders: &[u32], vertex: u32| {
            std::iter::successors(Some(vertex), |&own| {
                Some(leaders[own as usize]).filter(|&next| next != own)
            })
            .last()
            .unwrap_or(vertex)
        };
        for (face, back) in
            self.all_faces().filter_map(|(id, face)| Some((face, self.face(self.back_of(id)?))))
        {
            for (&a, &b) in face
                .corners
                .iter()
                .filter(|a| !back.corners.contains(a))
                .flat_map(|a| back.corners.iter().map(move |b| (a, b)))
            {
                if self.vertices[a as usize] == self.vertices[b as usize] {
                    let (a, b) = (leader(&leaders, a), leader(&leaders, b));
                    leaders[a.max(b) as usize] = a.min(b);
                }
            }
        }
        for corner in self.faces_mut().flat_map(|face| &mut face.corners) {
            *corner = leader(&leaders, *corner);
        }
    }
}
