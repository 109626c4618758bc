# Names that the text does not set in bold. The search finds a section by them, the index lists
# the English ones, and the glossary links by them.

# Each list leads to where its first name is in a heading, else in bold, else in a paragraph.
# A list whose first name is not in the book is left out.
synonyms:
  - [maximum likelihood, MLE, ML estimate, 最大似然估计, 极大似然估计]
  - [Bayesian estimate, Bayesian estimation, conjugate prior, 贝叶斯估计, 贝叶斯学习]
  - [predictive density, 预测密度]
  - [central limit theorem, CLT, 中心极限定理]
  - [chi-squared, chi-square, 卡方分布]
  - [marginal, 边缘分布]
  - [naive Bayes, 朴素贝叶斯]
  - [binary features, Bernoulli features, 二值特征]
  - [logistic, sigmoid, logistic regression, 逻辑回归]
  - [softmax]
  - [Fisher's discriminant, FLD, within-class scatter, Fisher线性判别, 费希尔判别, 类内离散度]
  - [minimax, 最小最大决策, 极小极大]
  - [sensitivity, recall, true positive rate, TPR, 灵敏度]
  - [precision, precision and recall, 精确率, 召回率]
  - [specificity, true negative rate, 特异度]
  - [predictive value, PPV, NPV, 预测值]
  - [AUC, area under the curve, 曲线下面积]

# Words that are in bold for stress, and are not for the index.
stressed: [discard, distance, empty, line, linear, opposite signs, pass]

# By address: a page, alone or with the anchor of a heading.
sections:
  index#if-your-exam-is-tomorrow: [revision for an exam, 期末复习]
  01-minimum-error: [Bayes classifier, Bayesian decision theory, 贝叶斯, 贝叶斯决策, 贝叶斯分类器]
  01-minimum-error#before-and-after-the-measurement:
    [Bayes' theorem, evidence, 先验, 后验, 似然函数, total probability formula, 贝叶斯公式, 贝叶斯定理, 全概率公式]
  01-minimum-error#the-rule: [minimum-error Bayes decision, MAP, maximum a posteriori, 最大后验概率]
  01-minimum-error#the-same-rule-in-other-forms: [taking logarithms, 取对数]
  01-minimum-error#no-rule-errs-less: [optimality of the rule, P(e), 错误率最小的证明]
  01-minimum-error#the-two-kinds-of-error:
    - error of the first kind
    - error of the second kind
    - type I error
    - type II error
    - false positive
    - false negative
    - 两类错误
    - 第一类错误
    - 第二类错误
  01-minimum-error#from-samples-to-decisions: [confusion matrix, 混淆矩阵]
  02-normal-distribution: [normal distribution, Gaussian, Gaussian distribution, 高斯分布]
  02-normal-distribution#from-one-feature-to-many:
    [multivariate normal, multivariate Gaussian, 多元正态分布, 正定]
  02-normal-distribution#the-shape-ellipses: [contour of a density, principal axes, 等密度椭圆]
  02-normal-distribution#two-properties-for-later-chapters: [properties of the normal distribution, 正态分布的性质]
  02-normal-distribution#uncorrelated-means-independent: [zero correlation and independence]
  02-normal-distribution#the-size-the-determinant: [determinant, 行列式]
  02-normal-distribution#estimating-the-mean-and-the-covariance:
    [sample mean, sample covariance, 均值, 参数估计, unbiased estimate, dividing by N − 1, 无偏估计]
  03-worked-example: [MATLAB program, MATLAB code, numerical example, 例题, 算例, 程序]
  03-worked-example#step-3-the-inverses: [inverse matrix, 逆矩阵]
  04-normal-discriminant#the-decision-surface: [decision boundary, 决策边界, 分界面]
  05-case-1: [isotropic covariance, spherical covariance, 第一种情况]
  05-case-1#equal-priors-the-nearest-mean: [nearest centroid, Euclidean distance, 欧氏距离]
  05-case-1#any-priors-a-linear-discriminant: [linear discriminant function, 线性判别函数, 线性分类器, 权向量]
  05-case-1#the-decision-surface:
    [linear boundary, straight boundary, perpendicular bisector, unequal priors, 先验不相等,
     hyperplane's normal vector]
  06-case-2:
    [LDA, linear discriminant analysis, shared covariance, equal covariances, 线性判别分析, 协方差矩阵相等, 第二种情况]
  07-case-3:
    [QDA, quadratic discriminant analysis, full covariance, unequal covariances, 二次判别分析, 协方差矩阵不等, 第三种情况]
  07-case-3#one-feature-two-thresholds: [unequal variances in 1D, 一维方差不等]
  07-case-3#two-features-a-gallery: [conic sections, 二次曲线, 双曲线, 抛物线]
  07-case-3#the-three-cases-compared: [diagonal covariance, LDA versus QDA]
  08-error-rate: [error rate, probability of error, misclassification, 错误率, 误差]
  08-error-rate#equal-covariances-a-formula: [Q function, Q函数]
  08-error-rate#any-covariances-two-bounds: [Bhattacharyya distance, upper bound on the error, 巴氏距离, 错误率上界]
  08-error-rate#simulation: [Monte Carlo, 蒙特卡罗]
  09-costs#minimum-risk: [minimum-risk rule, cost matrix, loss matrix, 最小风险贝叶斯决策, 损失函数]
  09-costs#the-reject-option: [reject option, 拒识, 拒绝判决]
  09-costs#fixing-one-kind-of-error-neymanpearson: [Neyman–Pearson rule, NP rule, 奈曼-皮尔逊]
  09-costs#the-roc-curve: [receiver operating characteristic, ROC曲线]
  10-estimated-parameters#four-error-rates: [cross-validation, LOO, LOOCV, resubstitution, 交叉验证]
  10-estimated-parameters#learning-curves:
    [overfitting, sample size, small samples, curse of dimensionality, 小样本, 样本太少, 过拟合, 学习曲线]
  10-estimated-parameters#singular-covariances-and-shrinkage:
    [regularisation, ridge, RDA, non-invertible covariance, 奇异矩阵, 协方差矩阵不可逆, 正则化, 收缩]
  10-estimated-parameters#real-data-fisher-s-irises: [鸢尾花]
  11-your-own-data: [lab report, 实验报告]
  11-your-own-data#are-the-classes-normal: [Q–Q plot, QQ plot, normality test, Gaussian data, 正态性检验]
  11-your-own-data#if-you-come-from-matlab-r-or-scikit-learn: [sklearn]
  command-line: [CLI, 命令行]
  command-line#files: [CSV files, Excel files, missing values, 缺失值, 中文乱码]
  command-line#results: [saving predictions, 保存结果]
  teaching#problems-and-their-answers: [answers to the problems, 习题答案, 课后答案]
  downloads#downloads: [PDF, wheel, data files, 下载]
  downloads#install: [installation, Windows, ModuleNotFoundError, 安装]
  summary: [cheat sheet, formula sheet, 总结, 公式表]
  pitfalls: [errata, common mistakes, 勘误]
  notation#symbols: [符号, Σ, σ, μ, ω, Δ, γ, λ, Φ, τ, η]
  notation#glossary: [术语表]
