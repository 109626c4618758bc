function [decided, posterior, workflow, g] = bayes_classify(X, y, T, P, which_case)
% BAYES_CLASSIFY  Minimum-error decisions with normal classes, in MATLAB or GNU Octave.
%   [decided, posterior, workflow, g] = bayes_classify(X, y, T, P, which_case)
%
%   X           training samples, one to a column
%   y           their labels: numbers, or a cell array of names
%   T           samples to decide, one to a column
%   P           priors, in the order of unique(y); [] takes each class's share of y
%   which_case  1 for one variance, 2 for one covariance, 3 for a covariance per class
%
%   decided     a label for each column of T
%   posterior   a row for each class, a column for each column of T
%   workflow    workflow(i) has class i's label, mean, covariance, inverse,
%               determinant and prior
%   g           the discriminants, laid out as the posteriors are

assert(nargin == 5, ...
  'Give five arguments, as in bayes_classify(X, y, T, [], 3). The last is the case.');
[d, N] = size(X);
assert(isvector(y) && numel(y) == N, ...
  'X has %d columns, but y has %d labels. Put one sample in each column.', N, numel(y));
assert(size(T, 1) == d, ...
  'X has %d rows, but T has %d. Put one sample in each column.', d, size(T, 1));
assert(all(isfinite(X(:))) && all(isfinite(T(:))), ...
  'X and T must have no missing or infinite values.');
if iscell(y)
  assert(iscellstr(y) && ~any(cellfun('isempty', strtrim(y))), ...
    'A label is missing. In a cell array, every label must be a name.');
else
  assert(all(y == y), 'A label is missing.');               % NaN does not equal itself
end
assert(isscalar(which_case) && any(which_case == 1:3), 'The case must be 1, 2 or 3.');
rounding = eps;
if isa(X, 'single')
  rounding = double(eps('single'));
end
X = double(X);
T = double(T);
[labels, ~, member] = unique(y(:)');
c = numel(labels);
assert(c > 1, 'y must have at least two classes.');
sizes = accumarray(member(:), 1)';
if isempty(P)
  P = sizes / N;
end
assert(numel(P) == c && all(P > 0) && abs(sum(P) - 1) <= 0.005, ...
  'P must have %d positive priors that sum to 1.', c);

for i = c:-1:1
  m(:, i) = mean(X(:, member == i), 2);                     % (2-22)
end
V = X - m(:, member);

for i = c:-1:1
  if which_case == 3
    S = V(:, member == i) * V(:, member == i)' / (sizes(i) - 1);  % (2-24)
  else
    S = V * V' / (N - c);                                   % (M4)
  end
  if which_case == 1
    S = trace(S) / d * eye(d);                              % (M5)
  end
  % Each feature is judged in its own units, so that their choice does not matter.
  % No direction may have a spread that is only the rounding of the data.
  spread = sqrt(diag(S));
  noise = 4 * rounding * (abs(m(:, i)) + spread);
  correlation = S ./ (spread * spread');
  [R, failed] = chol(correlation);
  assert(all(spread > noise) && ~failed && rcond(correlation) > 1e-12 ...
    && all((noise ./ spread)' * abs(inv(R)) < 1), ...
    ['The covariance has no inverse for class number %d of unique(y). There are too few ' ...
     'samples, or a feature is constant or follows from the others.'], i);
  Z = R' \ bsxfun(@rdivide, bsxfun(@minus, T, m(:, i)), spread);
  g(i, :) = -sum(Z .^ 2, 1) / 2 - sum(log(diag(R) .* spread)) + log(P(i));  % (2-18)
  workflow(i) = struct('label', labels(i), 'mean', m(:, i), 'covariance', S, ...
    'inverse', inv(R' * R) ./ (spread * spread'), 'determinant', det(S), 'prior', P(i) / sum(P));
end

[largest, winner] = max(g, [], 1);                          % (17)
decided = labels(winner);
weight = exp(bsxfun(@minus, g, largest));                   % safe from underflow
posterior = bsxfun(@rdivide, weight, sum(weight, 1));       % (2-10)
end
