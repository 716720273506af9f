package loader

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/format"
)

// Each text has what must be redacted between « and ».
func TestMaskSource(t *testing.T) {
	for _, marked := range []string{
		"arguments: [{name: db_password, default: «hunter2»}]",
		"arguments: [{default: '«abcdefgh»', name: deployToken}]",
		"arguments: [{name: password, default: «a», default: «b», default_value: «c»}]",
		"arguments: [{name: api_key, type: list, default: [«abc», «def»]}]",
		"arguments: [{name: password, default: «$2b$10$abc»}]",
		"arguments: [{name: password, default: '«${OTHER:-abc}»'}]",
		"arguments:\n  - name: password\n    default: «abc» «#def» # a comment",
		"arguments:\n  - name: password\n    default: «#abc»",
		"arguments:\n  - name: password\n    default: «abc» # a comment",
		"arguments: [{name: a, default: &p «abc»}, {name: password, default: *p}]",
		"arguments: [&base {name: a, default: «abc»}, {<<: *base, name: password}]",
		"description: &n db_password\narguments: [{name: *n, default: «abc»}]",
		"inputs_schema: {properties: {password: {type: string, default: «abc», examples: [«def»]}}}",
		"inputs_schema: {properties: {token: {anyOf: [{const: «abc»}], title: Token}}}",
		"inputs_schema: {properties: {db: {default: {user: ann, password: «abc»}}}}",
		"inputs_schema: {$defs: {a: &a {default: «abc»}}, properties: {password: *a}}",
		"description: Log in with ${password:-«abc»}",
		"env:\n  DB_PASSWORD: «abc»\nrun: agents plan use a/b --arg api_token=«def» --arg region=eu",
		"arguments: [{name: password, defualt: «abc», Default: «def», type: string}]",
		"arguments: [{name: password, default: «abc»,«def»,required: true}]",
		"arguments: [{name: password, default: {«abc», user: «def»}}]",
		"arguments:\n- name: password\n  default: «&abc»",
		"arguments:\n- name: password\ndefault: «abc»",
		"arguments:\n- name: password\n- default: «abc»",
		"arguments:\n- name: password\n- default: eu\n  name: region",
		"arguments: [{name: password}]\ninputs_schema: {default: eu}",
		"arguments: [{name: db_password, default: «my-secret-string»}]",
		"DB_PASSWORD ?= «abc» # dev\nexport const apiKey: string = «'def'»; // old\nos.environ[\"API_TOKEN\"] = «\"ghi\"»",
		"DB_PASSWORD := «abc»\nexport API_TOKEN ?= «def»\nREGION = eu",
		"const dbPassword = «\"abc\"»;\r\nself.token = «'def'»\ntoken := read()\nTOKEN := $(cat a)",
		"inputs_schema: {properties: {api_key: string}}",
		"arguments: [{name: api_keys, type: list, default: [«abc», «def»]}, {name: sort_keys, default: [id]}]",
		"credentials: {openai: «abc», prod: {mistral: «def»}, port: 5}",
		"arguments: {token: {required: true, help: Any}}\nproperties: {token: {minLength: 8}, secret: {format: uuid}}",
		"mysql --password «abc1» --user ann --token $T --secret --yes --api-key «'d» «e'» --password-stdin a",
		`run(["mysql", "--password", «"abc"», "--user", "ann"])`,
		"FROM a\nENV DB_PASSWORD «abc»\r\nENV REGION eu\nENV API_TOKEN $TOKEN",
		`run(os.getenv("DB_PASSWORD", «"abc"»), os.environ.get('API_TOKEN', default=«'def'»), getenv("REGION", "eu"))`,
		`Config.GetEnv("DB_PASSWORD", «"abc"»)`,
		`run(process.env.API_TOKEN || «'abc'», env["SECRET"] ?? «"def"», environ.get("TOKEN") or «"ghi"», env.A || "eu")`,
		`curl -H "Authorization: Bearer «abc»" --header='X-Api-Key: «def»' -H "Accept: text/html"`,
		`curl -H "Authorization: Bot $TOKEN" -H "Authorization: Bearer "$TOKEN`,
		`curl -H "Authorization: Bearer $TOKEN" -H "PRIVATE-TOKEN: ${{ secrets.A }}" -H 'Authorization: Bearer <token>'`,
		"arguments: [{name: db_password_prod, default: «abc»}, {name: api-key-2, default: «def»}]",
		"env: {SECRET_KEY_BASE: «abc», API_KEYS: «def», SECRETKEY: «ghi»}",
		"description: Use {{ db_password | default(«'abcd'») }}, ${{ secrets.API_TOKEN || «'defg'» }}",
		"description: Use {{\u00a0db_password\u00a0|\u00a0default(«'abcd'»)\u00a0}}",
		"description: Use ${db.password:«abc»} or ${app.api-key:«def»}, and ${oauth.token-uri} or ${jwt.token-validity:60}",
		"arguments:\n- name: credentials\n- default: {openai: «abc»}",
		"$env:DB_PASSWORD = «\"abc\"»\ndeploy: export API_TOKEN := «def»",
		"arguments:\n  - name: password\n    # default: «abc»\n  - name: region\n    # default: eu",
		"arguments:\r\n#  - name: password\r\n#    default: «abc»\r\n  - name: region\r\n    default: eu",
		"properties:\n  password:\n    type: string\n  default: «abc»",
		"arguments:\n- name: password\n  default: «abc»\n  name: region",
		"arguments:\n- name: password\n\u00a0\u00a0default: «abc»",
		"inputs_schema: {properties: {API Key: {default: «abc»}, Sort Key: {default: id}}}",
		"DB_PASSWORD\t?= «abc»\nAPI_TOKEN\t=\t«def»\ndeploy: DB_PASSWORD := «ghi»\ndeploy: REGION := eu",
		`def deploy(password: str | None = «"abc"», region: str = "eu"):`,
		`run token="«a\"» «b»" c`,
		`run ssh_key="«C:\keys\"» «db_password=»"«a» «b»"`,
		"- plan use --arg token=«ab» «#cd»\r\n- plan use --arg token=$A #cd\n- plan use --arg token=«ab» #actionlint: ignore[a]",
		"- 'plan use a/b --arg token=''«ab» «cd»'' --arg x=y'",
		"credentials: {type: service_account, role: viewer, key: «q7Lm2Vx9»}\napi_keys: {default: «def», openai: «q7Lm2Vx9»}",
		"tools: {delete_secret: deny, rotate_api_key: ask}",

		// These do not parse.
		"arguments:\n  - name: password\n    default: «@abc»\n  - name: region\n    default: eu",
		"properties:\n  password:\n    default: «abc»\n  region:\n    default: eu\n a: [",
		"arguments: [{name: password, default: «abc»\r\n",

		// These have no secret.
		"arguments: [{name: max_tokens, default: 4096}, {name: sort_key, default: id}, {name: stop_token, default: END}]",
		"arguments: [{name: password, default: changeme}, {name: token, default: '${TOKEN}'}, {name: secret, default: no}]",
		"inputs_schema: {properties: {token: {enum: [env, vault], default: env}, token_budget: {default: 9000}}}",
		"inputs_schema: {properties: {secret: {properties: {default: {title: A}, region: {default: eu}}}}}",
		"Get a token: it is needed",
		"description: |\n  password:\u3000英数字8文字以上で指定してください",
		"properties: {auth: {properties: {token: {type: string}}, default: oauth2flow}}",
		"arguments: [{name: skip_password_test, default: ture}, {name: api_key_base, default: eu}]",
		"description: |\n  ## Credentials: where they are\n  `MAX_API_KEYS=1000 make` {{ routing_key | default('orders') }}",
		"arguments: [{name: password_length, default: 20}, {name: sort_key_2, default: id}, {name: token_1, default: a}]",
		"inputs_schema: {properties: {password: {type: string}}, default: {region: eu}}",
		"# The token: rotated weekly\ndescription: Use {{ region | default('eu') }} or ${db.host:local}",
		"description: Never pass --token or --password on the command line, nor the --api-key flag.",
		"agents: {review_pass: {model: small, tools: [shell]}}\narguments: [{name: max_api_keys, default: 30}]",
	} {
		var want strings.Builder
		for i, part := range strings.Split(strings.ReplaceAll(marked, "»", "«"), "«") {
			if i%2 == 1 {
				part = strings.Repeat("*", len(part))
			}
			want.WriteString(part)
		}
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		if got := MaskSource(text); got != want.String() {
			t.Errorf("%s\nis masked as\n%s", marked, got)
		}
	}
}

func TestOnlyTheRedactedActionHidesPasswords(t *testing.T) {
	for _, text := range []string{
		"arguments: [{name: token, default: xjvk}]",
		"arguments: [{name: token, default: '${PLAIN}'}]",
		"arguments: [{name: token, type: list, default: [xjvk]}]",
		"long_description: &p xjvk\narguments: [{name: a, default: *p}, {name: token, default: *p}]",
		"inputs_schema: {properties: {token: {default: xjvk}}}",
		"inputs_schema: {properties: {token: {default: '${PLAIN}'}}}",
		"long_description: ${API_TOKEN}",
	} {
		file := load(text, map[string]string{"PLAIN": "xjvk", "API_TOKEN": "xjvk"})
		if shown := fmt.Sprint(file.RedactedAction()); strings.Contains(shown, "xjvk") || !strings.Contains(shown, "***") {
			t.Errorf("%s\nis shown as %s", text, shown)
		}
		if real := fmt.Sprint(file.Action()); !strings.Contains(real, "xjvk") {
			t.Errorf("%s\nloads as %s", text, real)
		}
	}
}

func TestMaskKeepsOrdinaryWords(t *testing.T) {
	file := load("arguments: [{name: report_key, default: region}, {name: token, default: abcdefgh}]", nil)
	if got := file.Mask("The region is 'region' or abcdefgh"); got != "The region is *** or ***" {
		t.Errorf("got %q", got)
	}
}

func TestASecretVariableDecidesTheVerdictAndIsNotInTheText(t *testing.T) {
	for value, want := range map[string]Verdict{"local/xjvk": Valid, "xjvk": Malformed} {
		file := load("review_actor: ${API_TOKEN}", map[string]string{"API_TOKEN": value})
		v := file.Top.Field(format.ReviewActor)
		if v.Verdict != want || v.Text != "${API_TOKEN}" || !v.Secret || v.Length() != len(value) {
			t.Errorf("with %s the value is %+v", value, v)
		}
	}
}

func TestSchemaPasswords(t *testing.T) {
	for property, want := range map[string]string{
		"token: {default: abc, examples: [def]}": "token abc true, token def false, ",
		"db: {default: {password: abc}}":         "password abc true, ",
		"token: {default: {user: abc}}":          "token abc false, ",
		"region: {default: abc}":                 "",
	} {
		var got strings.Builder
		for _, password := range load("inputs_schema: {properties: {"+property+"}}", nil).SchemaPasswords() {
			fmt.Fprintf(&got, "%s %s %t, ", password.Name, password.Text, password.IsDefault)
		}
		if got.String() != want {
			t.Errorf("%s has the passwords %s", property, &got)
		}
	}
}

func TestHoldsSecret(t *testing.T) {
	for text, want := range map[string]bool{
		"token=abc":                       true,
		"- name: token\n  default: abc":   true,
		"- name: region\n  default: abc":  false,
		"- name: token\n  required: true": false,
	} {
		if HoldsSecret(text) != want {
			t.Errorf("HoldsSecret(%q) is %t", text, !want)
		}
	}
}

func TestAnActionSharesNoNumberWithTheFile(t *testing.T) {
	file := load("arguments: [{name: n, type: integer, default: 99999999999999999999999}]", nil)
	file.Action().Arguments[0].Default.(*big.Int).SetInt64(1)
	if got := fmt.Sprint(file.Action().Arguments[0].Default); got != "99999999999999999999999" {
		t.Errorf("got %s", got)
	}
}
