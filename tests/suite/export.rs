use std::{collections::HashSet, fs::File};

use npyz::NpyFile;
use zip::ZipArchive;

use crate::sandbox::{Sandbox, species};

fn array<T: npyz::Deserialize>(sandbox: &Sandbox, name: &str) -> (Vec<u64>, Vec<T>) {
    let mut archive = ZipArchive::new(File::open(sandbox.path("a.npz")).unwrap()).unwrap();
    let array = NpyFile::new(archive.by_name(&format!("{name}.npy")).unwrap()).unwrap();
    (array.shape().into(), array.into_vec().unwrap())
}

#[test]
fn both_layouts_match_arrays_written_by_hand() {
    let sandbox = Sandbox::new().with("a.txt", "b a\nc\n");
    sandbox.lines("export --corpus a.txt -o a.npz");
    assert_eq!(array::<i64>(&sandbox, "inputs"), (vec![2, 4], vec![27, 2, 0, 1, 27, 3, 0, 0]));
    assert_eq!(array::<i64>(&sandbox, "targets").1, [2, 0, 1, 27, 3, 27, 0, 0]);
    assert_eq!(array::<bool>(&sandbox, "mask").1, [true, true, true, true, true, true, false, false]);
    let hot = |name| {
        let (shape, values) = array::<f32>(&sandbox, name);
        assert_eq!(shape, [2, 4, 28]);
        values
            .chunks(28)
            .map(|row| row.iter().position(|&value| value == 1.0).map_or(-1, |at| at as i32))
            .collect::<Vec<_>>()
    };
    assert_eq!(hot("X"), [-1, 2, 0, 1, -1, 3, -1, -1]);
    sandbox.lines("export --corpus a.txt -o a.npz --layout shift");
    assert_eq!([hot("X"), hot("Y")], [[2, 0, 1, 27, 3, 27, -1, -1], [0, 1, 27, -1, 27, -1, -1, -1]]);
}

#[test]
fn no_family_is_on_both_sides_of_the_holdout() {
    let sandbox = Sandbox::new();
    sandbox.lines("export -o a.npz --holdout 0.2");
    let decode = |row: &[i64]| {
        row.iter()
            .take_while(|&&symbol| symbol != 27)
            .map(|&symbol| b" abcdefghijklmnopqrstuvwxyz"[symbol as usize] as char)
            .collect()
    };
    let [training, held_out]: [HashSet<String>; 2] =
        ["targets", "targets_val"].map(|name| array(&sandbox, name).1.chunks(13).map(decode).collect());
    assert!((205..215).contains(&held_out.len()) && training.is_disjoint(&held_out));
    assert_eq!(&training | &held_out, species().into_iter().collect());
    for entry in pokecorpus::Corpus::species().entries().filter(|entry| !entry.evolves_from.is_empty()) {
        assert_eq!(held_out.contains(entry.text), held_out.contains(entry.evolves_from));
    }
}
