% The worked example of chapter 3, for MATLAB or GNU Octave.
% Samples are typed one to a line, then transposed into columns.
clear

%% The data
T = [
  1702.80 1639.79 2068.74
  1877.93 1860.96 1975.30
   867.81 2334.68 2535.10
  1831.49 1713.11 1604.68
   460.69 3274.77 2172.99
  2374.98 3346.98  975.31
  2271.89 3482.97  946.70
  1783.64 1597.99 2261.31
   198.83 3250.45 2445.08
  1494.63 2072.59 2550.51
  1597.03 1921.52 2126.76
  1598.93 1921.08 1623.33
  1243.13 1814.07 3441.07
  2336.31 2640.26 1599.63
   354.00 3300.12 2373.61
  2144.47 2501.62  591.51
   426.31 3105.29 2057.80
  1507.13 1556.89 1954.51
   343.07 3271.72 2036.94
  2201.94 3196.22  935.53
  2232.43 3077.87 1298.87
  1580.10 1752.07 2463.04
  1962.40 1594.97 1835.95
  1495.18 1957.44 3498.02
  1125.17 1594.39 2937.73
    24.22 3447.31 2145.01
  1269.07 1910.72 2701.97
  1802.07 1725.81 1966.35
  1817.36 1927.40 2328.79
  1860.45 1782.88 1875.13
]';
D = [
   373.30 3087.05 2429.47
   222.85 3059.54 2002.33
   401.30 3259.94 2150.98
   363.34 3477.95 2462.86
   104.80 3389.83 2421.83
   499.85 3305.75 3196.22
   172.78 3084.49 2328.65
   341.59 3076.62 2438.63
   291.02 3095.68 2088.95
   237.63 3077.78 2251.96
]';
C = [
  1739.94 1675.15 2395.96
  1756.77 1652.00 1514.98
  1803.58 1583.12 2163.05
  1571.17 1731.04 1735.33
  1845.59 1918.81 2226.49
  1692.62 1867.50 2108.97
  1680.67 1575.78 1725.10
  1651.52 1713.28 1570.38
]';
B = [
  2352.12 2557.04 1411.53
  2297.28 3340.14  535.62
  2092.62 3177.21  584.32
  2205.36 3243.74 1202.69
  2949.16 3244.44  662.42
  2802.88 3017.11 1984.98
  2063.54 3199.76 1257.21
]';
% B, C, D and the test samples T are
% typed in the same way as A.
A = [
   864.45 1647.31 2665.90
   877.88 2031.66 3071.18
  1418.79 1775.89 2772.90
  1449.58 1641.58 3045.12
]';
classes = {A, B, C, D};

%% Step 1: the means, equation (2-22)
for i = 1:4
  m{i} = mean(classes{i}, 2);
end

%% Step 2: the covariances, equations (2-23) and (2-24)
for i = 1:4
  X = classes{i};
  S{i} = cov(X');
end

%% Step 3: the inverses
for i = 1:4
  Sinv{i} = inv(S{i});
end

%% Step 4: the determinants
for i = 1:4
  Sdet(i) = det(S{i});
end

%% Step 5: the priors
for i = 1:4
  P(i) = size(classes{i}, 2);
end
P = P / sum(P);

%% The discriminants (2-18) and the decisions
for n = 1:size(T, 2)
  for i = 1:4
    v = T(:, n) - m{i};
    g(n, i) = -v' * Sinv{i} * v / 2 ...
      - log(Sdet(i)) / 2 + log(P(i));
  end
end
[~, decision] = max(g, [], 2);
disp(sprintf('%d', decision))

%% The same for the training samples, a class at a time
X = [A, B, C, D];
for i = 1:4
  V = bsxfun(@minus, X, m{i});
  h(:, i) = -sum(V .* (Sinv{i} * V))' / 2 - log(Sdet(i)) / 2 + log(P(i));
end
[~, training_decision] = max(h, [], 2);
disp(sprintf('%d', training_decision))

%% The figures
sets = {T, decision, 'Test samples'; X, training_decision, 'Training samples'};
marks = 'os^d';
for s = 1:2
  figure; hold on; grid on; view(3)
  for i = 1:4
    points = sets{s, 1}(:, sets{s, 2} == i);
    plot3(points(1, :), points(2, :), points(3, :), marks(i))
  end
  xlabel('x_1'); ylabel('x_2'); zlabel('x_3'); title(sets{s, 3})
  legend('decided 1', 'decided 2', 'decided 3', 'decided 4')
end
