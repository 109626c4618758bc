// Hold the styles to iOS 15.0 and Android WebView 90. tsconfig.json and baseline.grit hold the scripts.
export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        browsers: ["ios_saf 15.0", "chrome 90"],
        ignorePartialSupport: true,
        // A phone loses nothing by the lack of these.
        ignore: ["css3-cursors-grab", "css3-cursors-newer", "css-overscroll-behavior"],
      },
    ],
    // The plugin does not know these.
    "function-disallowed-list": ["color-mix", "light-dark"],
    "declaration-property-value-disallowed-list": { "overflow-wrap": ["anywhere"] },
  },
};
