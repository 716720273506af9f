// Package rules holds every built-in rule. Each is in a file named like its ID, with its check,
// its fixes and its documentation, and has one line in All. The other files hold what rules share.
//
// To lint from a Go program, use the root package, which is the supported API.
package rules

import "github.com/cleveragents/actionlint/lint"

// All returns the rules in the order in which the documentation lists them.
func All() []*lint.Rule {
	return []*lint.Rule{
		// Errors: the loader refuses the file.
		encoding,
		syntax,
		notAMapping,
		notAnAction,
		missingKey,
		unknownKey,
		domainOnlyKey,
		wrongType,
		emptyValue,
		invalidName,
		invalidActor,
		invalidState,
		invalidArgumentType,
		invalidArgumentName,
		tooLong,
		tooLarge,

		// Warnings: it loads, and will not do what its author meant.
		camelCaseKey,
		legacyValue,
		duplicateKey,
		duplicateArgument,
		invalidDefault,
		unusedDefault,
		invalidPattern,
		emptyRange,
		ignoredConstraint,
		unknownPlaceholder,
		optionalPlaceholder,
		inertPlaceholder,
		collapsedDollar,
		envShadowsArgument,
		exposedSecret,
		invisibleCharacter,
		truncatedValue,
		swallowedKey,
		fusedItem,
		unfinishedText,
		surprisingScalar,
		backspaceInPattern,
		delimitedPattern,
		doubledBackslash,
		unanchoredPattern,
		invalidInputsSchema,
		schemaConflict,
		unknownProfile,
		unknownVersion,
		reservedNamespace,
		duplicateName,
		unknownActor,
		unsetVariable,
		breakingChange,
		loosenedSafety,
		weakenedCheck,
		uncheckedChange,
		unknownAction,
		invalidCall,
		unusedSuppression,

		// Info: worth knowing.
		needsEnv,
		redundantInvariant,
		coercedValue,
		multilineDescription,
		underscoreNamespace,
		deprecatedAction,
		uncheckedCall,
	}
}
