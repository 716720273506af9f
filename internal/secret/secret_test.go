package secret

import (
	"cmp"
	"strings"
	"testing"
)

func TestMask(t *testing.T) {
	token, body := "ghp_"+strings.Repeat("a1", 18), strings.Repeat("QUJD", 16)
	stars := func(text string) string { return strings.Repeat("*", len(text)) }
	for text, want := range map[string]string{
		"use " + token + ".": "use " + stars(token) + ".",
		`"a\n` + token + `"`: `"a\n` + stars(token) + `"`,
		"x" + token:          "x" + token,
		"ghp_short":          "ghp_short",
		"-----BEGIN PRIVATE KEY-----\n  " + body + "\n-----END PRIVATE KEY----- ok": "********** ******* ********\n  " + stars(body) + "\n******** ******* ******** ok",
	} {
		if got := Mask(text); got != want {
			t.Errorf("Mask(%q) = %q", text, got)
		}
	}
}

func TestMaskerPrefersTheLongestValue(t *testing.T) {
	if got := NewMasker([]string{"horse", "horse battery", "a"})("a horse battery, a horse"); got != "a ***, a ***" {
		t.Errorf("got %q", got)
	}
}

func TestFind(t *testing.T) {
	token, body := "ghp_"+strings.Repeat("a1", 18), strings.Repeat("QUJD", 16)
	encrypted := "-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,3F17F5316E2BAC89\n\n" + body
	// Each text has its credential between « and », if it has one.
	for _, marked := range []string{
		"«" + encrypted + "\n-----END RSA PRIVATE KEY-----» ok",
		"«" + encrypted + "»\n(cut short)",
		"«" + strings.ReplaceAll(encrypted, "\n", `\n`) + `»"`,
		"«-----BEGIN PGP PRIVATE KEY BLOCK-----\nComment: Ann's key\n\n" + body + "\n-----END PGP PRIVATE KEY BLOCK-----»",
		"«-----BEGIN%20PRIVATE%20KEY-----%0A" + body + "»",
		"It starts with -----BEGIN PRIVATE KEY----- and ends with -----END PRIVATE KEY-----",
		"https://a.test/?next=b%3Ftoken%3D«" + token + "»%26c",
		"Use:\ndb_password: «Xk9fQ2mZ7pLw»\r\nhost: db1",
		"  - api_key: \"«Zq8Lm3Vx7Tn2»\"",
		"password: 12-character minimum\napi_key: required\nsort_key: created2024at\ntoken: ${TOKEN_2}",
		"Hash each password: argon2id\npassword: VARCHAR(255)\naccess_token: 3600\ntoken: OAuth2",
		"import db\n  password = \"«Zq8vLm42xw»\"\npassword = sys.argv[1]\ntoken = oauth2_token",
		"* spring.datasource.password: «Xk9fQ2mZ7pLw»",
		"Post to https://«hooks.slack.com/services/" + "T04QK2M7Z/B07RW9X3D/" + strings.Repeat("q7L", 8) + "».",
		"https://hooks.slack.com/services/" + "YOURTEAMID/YOURCHANNELID/YourWebhookTokenGoesHere",
		"https://hooks.slack.com/services/" + "T12345678/B12345678/abcdefghijkl123456789012",
		"https://hooks.slack.com/services/" + "T00000000/B00000000/" + strings.Repeat("X", 24),
		"https://hooks.slack.com/services/T04QK2M7Z/B07RW9X3D/${SLACK_HOOK_FOR_THE_RELEASE_CHANNEL}",
		"Send Authorization: Bearer «q7Lm2Vx9» with it. Authorization: basic checks pass. Authorization: Bearer $T2",
		`mysql --password "«correct horse 2»" --title "Release 2" --token "any one"`,
		"token%253d«" + token + "»",
		"Bearer%20«" + strings.Replace(token, "_", "%5F", 1) + "»",
		"postgres://app:«Pa$sw0rd»@db/app",
		"^postgres://[^:]+:[^@]+@[^/]+$ ^https?://(?P<user>[^:]+):(.+)@ ^redis://[a-z]+:[a-z0-9]+@ ^ftp://.+:.*@",
		`^https://x-access-token:.+@github\.com/.+$ ^redis://:.+@.+$ ^mysql://app:[a-z]{8,}@db$`,
		`^token=[a-f0-9]{8}$ \?token=\w+$ ^Server=\w+;Password=.+$`,
		"postgres://app:«.+k8fQ2»@db",
		"postgres://[user]:«Pa55word»@db",
		"postgres://[user]:«(k8fQ2mXw9Lp»@db",
		"^postgres://[^:«]+:Zk8fQ2mXw9Lp»@db",
		"redis://:«p@ss%2F9x»@cache:6379",
		"url=amqp%3A%2F%2Fapp%3A«q7Lm2Vx9»%40mq",
		"https://ci:«" + token + "»@git.test",
		"postgres://benutzer:passwort@host postgres://ユーザー:パスワード@host",
		"postgres://user:password@host postgres://postgres:postgres@db https://a:${PASS}@b https://a:$PASS@b https://a:<password>@b",
		"mysql://app:YOUR_PASSWORD@db https://a:****@b ssh://git@host:22/a https://host:8080?to=a@b https://host:80/a@b",
		"jdbc:sqlserver://db:1433;user=admin@db |http://a:3000|b@c.test| [http://a:3000](mailto:b@c.test) http://a:3000にb@c.test",
		"postgres://app:«1433;k8fQ2»@db",
		"AKIA" + "IOSFODNN7EXAMPLE 100%25 done %",
	} {
		before, rest, _ := strings.Cut(marked, "«")
		want, after, _ := strings.Cut(rest, "»")
		text, got := before+want+after, ""
		for _, credential := range Find(text) {
			got += credential.Span.In(text)
		}
		if got != want {
			t.Errorf("in %q it finds %q", marked, got)
		}
	}
}

func TestIsVariable(t *testing.T) {
	for name, want := range map[string]bool{
		"OPENAI_API_KEY": true, "GHTOKEN": true, "db_password": true, "AWS_SECRET_ACCESS_KEY": true, "GITHUB_PAT": true,
		"KEY": false, "MONKEY": false, "MAX_TOKENS": false, "TOKEN_FILE": false, "SSH_PUBLIC_KEY": false, "PWD": false,
	} {
		if IsVariable(name) != want {
			t.Errorf("IsVariable(%s) = %t", name, !want)
		}
	}
}

// Find skips text by length and by first byte, and must not skip a form that is added later.
func TestEveryFormIsFound(t *testing.T) {
	for _, form := range forms {
		text := "a " + form.prefix + strings.Repeat("A1", form.length)[:form.length]
		if found := Find(text); len(found) != 1 || found[0].Span.In(text) != text[2:] {
			t.Errorf("in %q it finds %v", text, found)
		}
	}
}

func TestAssignedValuesAreMasked(t *testing.T) {
	for text, want := range map[string]string{
		"--arg db_password=abc --arg region=eu":                                "--arg db_password=*** --arg region=eu",
		`--arg=apiKey="a b" c`:                                                 `--arg=apiKey="* *" c`,
		`--arg 'db-password=a b' c`:                                            `--arg 'db-password=* *' c`,
		`--arg token=a\ b'c d'e f`:                                             `--arg token=** *** *** f`,
		"'--arg token=abc' is not 'valid'":                                     "'--arg token=***' is not 'valid'",
		"token='abc\r\nnext":                                                   "token='***\r\nnext",
		"${password:-x} ${TOKEN:=a b} ${a:-b}":                                 "${password:-*} ${TOKEN:=* *} ${a:-b}",
		"${TOKEN-ab} ${token:ab} ${token=ab}":                                  "${TOKEN-**} ${token:**} ${token=**}",
		`--arg "token"=ab --arg token='$ab'`:                                   `--arg "token"=** --arg token='***'`,
		"plan use --arg token ab --arg token:ab":                               "plan use --arg token ** --arg token:**",
		"plan use --arg token= ab --arg token=-ab":                             "plan use --arg token= ** --arg token=***",
		`{"user": "a", "password": "b\"c"}`:                                    `{"user": "a", "password": "****"}`,
		`"{\"apiKey\":\"abcd\",\"c\":1}"`:                                      `"{\"apiKey\":\"****\",\"c\":1}"`,
		`{'password': 'hunter'} {"password" : "hunter"}`:                       `{'password': '******'} {"password" : "******"}`,
		`{"s3_key": "data2024export"}`:                                         `{"s3_key": "**************"}`,
		`hidden ? "password" : "text"`:                                         "",
		`This? "password": "hunter"`:                                           `This? "password": "******"`,
		"${a:-${token:-x}} ${token:-${b:-x}}":                                  "${a:-${token:-*}} ${token:-******}}",
		`{"token": {"type": "string"}, "secret": "string", "max_tokens": "9"}`: "",
		`{"token": "$(login --password=ab)", "routing_key": "deploy.eu"}`:      `{"token": "$(login --password=**)", "routing_key": "deploy.eu"}`,
		"Server=db;Uid=sa;Pwd=ab":                                              "Server=db;Uid=sa;Pwd=**",
		"UID=sa; PWD=ab":                                                       "UID=sa; PWD=**",
		"plan use --arg db_pasword=ab --arg apiTokn=ab --arg max_tokens=9":     "plan use --arg db_pasword=** --arg apiTokn=** --arg max_tokens=9",
		`["--arg", "secert=ab", "--arg", "secrets=a.env"]`:                     `["--arg", "secert=**", "--arg", "secrets=a.env"]`,
		`Pwd="a;b";Uid=sa Pwd=a'b; Uid=sa`:                                     `Pwd=*****;Uid=sa Pwd=***; Uid=sa`,
		`Pwd="$PW";Uid=sa PWD=/srv; a=1`:                                       "",
		"Pwd=ab;User Id=sa":                                                    "Pwd=**;User Id=sa",
		"Server=db;Password=my dog Rex;Uid=sa":                                 "Server=db;Password=** *** ***;Uid=sa",
		"Uid=sa;Pwd=ab and run your checks":                                    "Uid=sa;Pwd=** and run your checks",
		"--arg a='Uid=sa;Pwd=ab' --arg b=c":                                    "--arg a='Uid=sa;Pwd=**' --arg b=c",
		"Uid=sa;Pwd={a;b}c":                                                    "Uid=sa;Pwd=******",
		"Uid=sa;Pwd=<password> and so on; password=$PW ./run":                  "",
		"--arg token={a}b":                                                     "--arg token=****",

		"plan use --arg=token:ab --arg  token ab":   "plan use --arg=token:** --arg  token **",
		"plan use –arg token:ab —arg\ttoken ab":     "plan use –arg token:** —arg\ttoken **",
		"plan use --arg\u00a0token:ab":              "plan use --arg\u00a0token:**",
		"--arg token=“a b” c":                       "--arg token=**** *” c",
		"--arg ‘token=a b’ c":                       "--arg ‘token=* *’ c",
		"“token=it’s a b” c":                        "“token=****** * *” c",
		"“token=ab” or “c d”":                       "“token=***** or “c d”",
		"token=“a b\nc”":                            "token=**** b\nc”",
		"“token=ab for example”":                    "“token=** for example”",
		`TOKEN="$(login --password=ab)"`:            `TOKEN="$(login --password=**)"`,
		`sh -c "TOKEN=$(cat a) DB_PASS=ab"`:         `sh -c "TOKEN=$(cat a) DB_PASS=**"`,
		`TOKEN="$(login --password=$PW)" a`:         "",
		"plan use: with `--arg`, token values pass": "",

		"${ password:-ab } ${{ token || a }}": "${ password:-** } ${{ token || a }}",

		`{"Authorization": "Bearer q7Lm2Vx9"}`:         `{"Authorization": "Bearer ********"}`,
		`{\"authorization\":\"Basic q7Lm2Vx9\"}`:       `{\"authorization\":\"Basic ********\"}`,
		`{"Authorization": "Bearer ${TOKEN_2}"}`:       "",
		`{"Authorization": "Bearer <token2>"}`:         "",
		`{"authorization": "basic access for 2 days"}`: "",

		"{DB_PASSWORD:hunter2, a:b}":                 "{DB_PASSWORD:*******, a:b}",
		`curl -H "Authorization: Bearer q7Lm2Vx9" a`: `curl -H "Authorization: Bearer ********" a`,
		`--gpg-key 3AA5C343715 check_password:120-140 --passphrase 2>/dev/null -H "Routing-Key: orders"`: "",
		"Run `ctl --jira-token q7Lm2Vx9` first":                                                          "Run `ctl --jira-token ********` first",
		`curl -H "Authorization: Bearer $TOKEN"`:                                                         "",
		"the --password argument, --api-key <key2>, or --sort-key column2024":                            "",

		"plan use --arg token --arg token= --arg token \\\n ${token} a": "",
		"pass --arg token to it":                                        "",
		"PWD=/srv make; pwd=$(pwd)":                                     "",
		"token=$TOKEN token=${A} token=$(cat a) token=${{ secrets.A }}": "",
		"token=<value> token=… token= token==a use_token=true":          "",
		"max_tokens=10 sort_key=id ${TOKEN:?is needed} token:12:3":      "",
	} {
		if got := Mask(text); got != cmp.Or(want, text) {
			t.Errorf("Mask(%q) = %q", text, got)
		}
	}
}

func TestWhatANameSaysOfItsValue(t *testing.T) {
	for _, test := range []struct {
		name, value          string
		isHidden, isReported bool
	}{
		{"db_password", "hunter", true, true},
		{"deploy_token", "q7Lm2Vx9", true, true},
		{"deploy_token", "abcdefgh", true, false},
		{"private_key", "~/.ssh/id", true, false},
		{"s3_key", "exports/2024/report.csv", true, false},
		{"client_secret", "projects/123/secrets/jwt/versions/latest", true, false},
		{"client_secret", "arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod/db", true, false},
		{"client_secret", "wq7Lm2Vx9/k8fQ2mXw", true, true},
		{"db_password", "scott/tiger", true, true},
		{"client_secret", "projects/my-proj-1/secrets/oauth2-client/versions/latest", true, false},
		{"root_password", `C:\secrets\pw`, true, false},
		{"registry_key", `HKLM:\SOFTWARE\WOW6432Node`, true, false},
		{"backend_key", "route53zones/terraform.tfstate", true, false},
		{"flag_key", "checkoutV2", true, false},
		{"model_key", "llama3instruct", true, false},
		{"model_key", "3f9a1c7be2d84056a9b3c1d7e8f20456", true, true},
		{"host_key", "ecdsa-sha2-nistp256", true, false},
		{"db_password", "secretsmanager:prod/db", true, false},
		{"image_pull_secret", "k8sregistry", true, false},
		{"kms_key", "550e8400-e29b-41d4-a716-446655440000", true, false},
		{"s3_key", "wJalr9UtnFEMIK7MDENGbPxRfiCY", true, true},
		{"reset_password", "sunshine", true, true},
		{"use_api_key", "disabled", true, false},
		{"reset_password", "never", false, false},
		{"rotate_api_key", "weekly", true, false},
		{"check_db_password", "Tr0ub4d", true, true},
		{"api_key", "sk-...", true, false},
		{"api_key", "sk-xxxxxxxx", true, false},
		{"api_key", "env:OPENAI_API_KEY", true, false},
		{"api_key", "from-env", false, false},
		{"s3_key", "data/file20240101.csv", true, false},
		{"s3_key", "raw/orders_8f3a9c2b.parquet", true, false},
		{"routing_key", "orders.created.v1", true, false},
		{"admin_pass", "Summer.2024", true, true},
		{"kms_key", "alias/prod2024key", true, false},
		{"tls_secret", "oauth2proxy-tls", true, false},
		{"pull_secret", "postgres16-credentials", true, false},
		{"webhook_secret", "supersecret123-prod", true, true},
		{"db_secret", "q7lm2vx9k3j4h5-creds", true, true},
		{"jira_key", "PLATFORM2-1234", true, false},
		{"deploy_token", "tok-q7lm2vx9", true, true},
		{"license_key", "550e8400-e29b-41d4-a716-446655440000", true, true},
		{"db_password", "hunter2024-prod", true, true},
		{"password", "abc", true, false},
		{"password", "changeme", false, false},
		{"password", "${PASSWORD}", false, false},
		{"api_keys", "abcdefgh", true, false},
		{"max_tokens", "q7Lm2Vx9", false, false},
		{"sort_key", "q7Lm2Vx9", false, false},
		{"citation_key", "vaswani2017attention", false, false},
		{"db_pw", "correcthorse", true, false},
		{"admin_pw", "q7Lm2Vx9", true, true},
		{"token_budget", "q7Lm2Vx9", false, false},
		{"dbPasswordProd", "hunter", true, false},
		{"password2", "hunter", true, false},
		{"apiKey2", "hunter", true, false},
		{"api_key_b64", "hunter", true, false},
		{"SSHKey", "q7Lm2Vx9", true, true},
		{"privatekey", "q7Lm2Vx9", true, true},
		{"password_threshold", "q7Lm2Vx9", false, false},
		{"password_renew", "q7Lm2Vx9", false, false},
		{"key2", "q7Lm2Vx9", false, false},
		{"monkey", "q7Lm2Vx9", false, false},
	} {
		if IsDefault(test.name, test.value) != test.isHidden || IsExposed(test.name, test.value) != test.isReported {
			t.Errorf("%+v does not hold", test)
		}
	}
}

func TestIsAuthorization(t *testing.T) {
	for value, want := range map[string]bool{
		"Bearer abcd": true, "basic dXNlcjpwYXNz": true, "q7Lm2Vx9": true,
		"Bearer ${TOKEN}": false, "Bearer <token>": false, "required": false, "admins only": false, "Basic checks must pass": false,
	} {
		if IsAuthorization("Authorization", value) != want || IsAuthorization("Accept", value) {
			t.Errorf("%q: want %t", value, want)
		}
	}
}
