syntax match actionlintHeading /^\S.*/
syntax match actionlintGap /⟨\k\+⟩/
syntax match actionlintMistake /⟨\k\+: [a-z ]\+⟩/
syntax match actionlintNote /  \zs(\(default\|required\|not given\))$/

highlight default link actionlintHeading Title
highlight default link actionlintGap Special
highlight default link actionlintMistake DiagnosticError
highlight default link actionlintNote Comment

let b:current_syntax = 'actionlint-preview'
