//! The truncated SVD of a sparse symmetric matrix, by the Lanczos method.
//!
//! Such a matrix's singular values are the sizes of its eigenvalues, and its singular vectors are
//! its eigenvectors. Lanczos steps build an orthonormal basis in which it is tridiagonal, and the
//! outermost eigenvalues of that small matrix soon settle on its own.

/// The most steps. A matrix of no more rows than this is decomposed exactly.
const MAX_STEPS: usize = 120;
/// Convergence is checked at each multiple of this, for matrices that are larger.
const CHECK_EVERY: usize = 10;
/// How far from exact a singular vector may be: ‖Av − λv‖ over the largest singular value. The
/// error in its singular value is about the square of that.
const TOLERANCE: f64 = 1e-4;

/// The columns and values of each row, up to the diagonal.
type Lower = [Box<[(u32, f32)]>];

/// The largest singular values with their vectors. Each vector's largest entry is positive.
pub(super) fn largest(lower: &Lower, wanted: usize) -> Vec<(f64, Vec<f64>)> {
    let size = lower.len();
    let mut random = fastrand::Rng::with_seed(1);
    let mut basis: Vec<Vec<f64>> = Vec::new();
    // The tridiagonal matrix: its diagonal, and what joins each step to the one before.
    let (mut diagonal, mut beside) = (Vec::new(), Vec::new());
    let (mut next, mut length, mut pairs) = (Vec::new(), 0.0, Vec::new());
    for step in 1..=size.min(MAX_STEPS) {
        beside.push(length);
        // At the start, and whenever the basis so far is closed under the matrix.
        if length == 0.0 {
            next = (0..size).map(|_| random.f64() - 0.5).collect();
            length = orthogonalise(&mut next, &basis);
        }
        let vector: Vec<f64> = next.iter().map(|entry| entry / length).collect();
        next = multiply(lower, &vector);
        diagonal.push(dot(&next, &vector));
        basis.push(vector);
        length = orthogonalise(&mut next, &basis);
        if step == size.min(MAX_STEPS) || (size > MAX_STEPS && step % CHECK_EVERY == 0) {
            pairs = eigenpairs(&diagonal, &beside);
            pairs.truncate(wanted);
            let allowed = TOLERANCE * pairs[0].0.abs();
            if length > 0.0 && pairs.iter().all(|pair| (length * pair.1[step - 1]).abs() <= allowed)
            {
                break;
            }
        }
    }
    let components = pairs.into_iter().map(|(value, mix)| {
        let mut vector = vec![0.0; size];
        basis.iter().zip(mix).for_each(|(own, share)| add(&mut vector, share, own));
        let furthest = vector.iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs()));
        vector.iter_mut().for_each(|entry| *entry *= furthest.map_or(1.0, f64::signum));
        (value.abs(), vector)
    });
    components.collect()
}

fn multiply(lower: &Lower, vector: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; vector.len()];
    for (row, (cells, &own)) in lower.iter().zip(vector).enumerate() {
        let mut sum = 0.0;
        for &(column, value) in cells {
            sum += f64::from(value) * vector[column as usize];
            product[column as usize] += f64::from(value) * own;
        }
        // No earlier row reaches this entry, so this only drops a diagonal cell's second count.
        product[row] = sum;
    }
    product
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    // Separate sums can be added in parallel.
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let sums = a
        .iter()
        .zip(b)
        .fold([0.0; 4], |sums, (a, b)| std::array::from_fn(|at| sums[at] + a[at] * b[at]));
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

fn add(sum: &mut [f64], share: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, entry)| *sum += share * entry);
}

/// Takes the basis out of a vector, and gives the length that is left: zero if only rounding is.
fn orthogonalise(vector: &mut [f64], basis: &[Vec<f64>]) -> f64 {
    let before = dot(vector, vector).sqrt();
    // The last two hold nearly all that has to go, so they go first, and again with the rest.
    for own in basis.iter().rev().take(2).chain(basis) {
        add(vector, -dot(vector, own), own);
    }
    let length = dot(vector, vector).sqrt();
    if length > before * 1e-7 { length } else { 0.0 }
}

/// The eigenvalues and eigenvectors of a small tridiagonal matrix, largest in size first, by
/// Jacobi's rotations.
fn eigenpairs(diagonal: &[f64], beside: &[f64]) -> Vec<(f64, Vec<f64>)> {
    let size = diagonal.len();
    let square = |entry: &dyn Fn(usize, usize) -> f64| -> Vec<Vec<f64>> {
        (0..size).map(|row| (0..size).map(|column| entry(row, column)).collect()).collect()
    };
    let mut matrix = square(&|row, column| match row.abs_diff(column) {
        0 => diagonal[row],
        1 => beside[row.max(column)],
        _ => 0.0,
    });
    let mut vectors = square(&|row, column| f64::from(row == column));
    let negligible = 1e-14 * (dot(diagonal, diagonal) + dot(beside, beside)).sqrt();
    let mut is_diagonal = false;
    while !std::mem::replace(&mut is_diagonal, true) {
        for (p, q) in (0..size).flat_map(|p| (p + 1..size).map(move |q| (p, q))) {
            if matrix[p][q].abs() <= negligible {
                continue;
            }
            is_diagonal = false;
            let angle = (2.0 * matrix[p][q] / (matrix[q][q] - matrix[p][p])).atan() / 2.0;
            let (sin, cos) = angle.sin_cos();
            let turn =
                |a: &mut f64, b: &mut f64| (*a, *b) = (cos * *a - sin * *b, sin * *a + cos * *b);
            for rows in [&mut matrix, &mut vectors] {
                let [first, second] = rows.get_disjoint_mut([p, q]).expect("two rows");
                first.iter_mut().zip(second).for_each(|(a, b)| turn(a, b));
            }
            for row in &mut matrix {
                let [a, b] = row.get_disjoint_mut([p, q]).expect("two columns");
                turn(a, b);
            }
        }
    }
    let values = (0..size).map(|at| matrix[at][at]);
    let mut pairs: Vec<_> = values.zip(vectors).collect();
    pairs.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    pairs
}
