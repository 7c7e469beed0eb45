# The shapes of the corpus's pointer arguments, where they are not n x n. They are stated here so
# that checking a result does not rest on the extents that itercomp infers.
back_substitute: {b: [n], x: [n]}
convolve_2d: {in: [h + k - 1, w + k - 1], weights: [k, k], out: [h, w]}
covariance: {x: [n, d], mean: [d], out: [d, d]}
dense_i8: {x: [batch, inputs], weights: [outputs, inputs], bias: [outputs], y: [batch, outputs]}
edit_distance: {a: [m], b: [n]}
fir: {x: [n + taps - 1], h: [taps], y: [n]}
fir_q15: {x: [n + taps - 1], h: [taps], y: [n]}
gemm: {a: [m, k], b: [k, n], c: [m, n]}
jacobi_1d: {u: [n], v: [n]}
jacobi_3d: {u: [n, n, n], v: [n, n, n]}
matvec_pair: {x: [n], y: [n], right: [n], left: [n]}
normal_product: {a: [m, n], x: [n], ax: [m], y: [n]}
perceptron:
  x: [batch, inputs]
  w1: [width, inputs]
  bias: [width]
  w2: [outputs, width]
  hidden: [batch, width]
  y: [batch, outputs]
rank_2k: {a: [n, k], b: [n, k]}
recursive_blur: {in: [h, w], out: [h, w]}
transpose: {in: [rows, columns], out: [columns, rows]}

autocorrelate: {signal: [length], out: [lags]}
biquad_cascade: {coefficients: [5 * stages], state: [2 * stages], samples: [count]}
complex_correlate: {signal: [2 * (lags + length)], preamble: [2 * length], out: [2 * lags]}
complex_dot: {a: [2 * count], b: [2 * count], result: ["2"]}
deinterleave: {in: [frames, channels], out: [channels, frames]}
fir_decimate: {history: [4 * count + taps], coefficients: [taps], out: [count]}
fir_f32: &filter {history: [count + taps], coefficients: [taps], out: [count]}
fir_rounded_q15: *filter
fir_unrolled: *filter
matmul_indexed: &product {a: [rows, inner], b: [inner, columns], c: [rows, columns]}
matmul_q15: *product
matmul_walk: *product
