"""An OIDC provider on loopback: discovery, the code flow with a client secret, and signed ID tokens.

oidc-provider-mock would do this, but its last release for Python 3.11 does not run on Authlib 1.10.
"""

import json
import time
from base64 import b64encode
from secrets import token_hex
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

from web_server import Request, WebServer

ERRORS = {"access_denied": "The user said no", "server_error": "<b>Down</b> **for** now"}


class Visit(Request):
    def do_GET(self):
        provider, address = self.server, urlsplit(self.path)
        if address.path == "/authorize":
            links = (
                f'<a href="{provider.grant(name, dict(parse_qsl(address.query)))}">{name}</a> '
                for name in provider.people
            )
            asked = dict(parse_qsl(address.query))
            failures = (f'<a href="{provider.fail(error, asked)}">{error}</a> ' for error in ERRORS)
            self.answer("".join((*links, *failures)))
        elif address.path == "/userinfo":
            self.answer(json.dumps(provider.tokens[self.headers["Authorization"].removeprefix("Bearer ")]))
        else:
            super().do_GET()

    def do_POST(self):
        provider = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        claims = provider.codes.pop(form["code"], None)
        if claims is None or self.headers["Authorization"] != provider.credentials:
            return self.answer('{"error": "invalid_client"}', status=401)
        # As at Okta, the token is thin: the rest is at the userinfo endpoint.
        thin = {name: value for name, value in claims.items() if name not in ("email_verified", "groups")}
        token = jwt.encode({"alg": "RS256", "kid": provider.key.kid}, thin, provider.key)
        tokens = {"id_token": token, "access_token": token_hex(), "token_type": "Bearer"}
        provider.tokens[tokens["access_token"]] = claims
        return self.answer(json.dumps(tokens))


class Provider(WebServer):
    """`people` maps an account to its claims. Its page has a link to sign in as each, or to fail."""

    def __init__(self, client_id, client_secret, people):
        super().__init__()
        self.RequestHandlerClass, self.people, self.codes, self.tokens = Visit, people, {}, {}
        self.credentials = "Basic " + b64encode(f"{client_id}:{client_secret}".encode()).decode()
        self.key = RSAKey.generate_key(2048, auto_kid=True)
        self.issuer = self.url("")
        discovery = {
            "issuer": self.issuer,
            "authorization_endpoint": self.url("/authorize"),
            "token_endpoint": self.url("/token"),
            "userinfo_endpoint": self.url("/userinfo"),
            "jwks_uri": self.serve("/keys", json.dumps({"keys": [self.key.as_dict(private=False)]})),
        }
        self.serve("/.well-known/openid-configuration", json.dumps(discovery))

    def fail(self, error, asked):
        told = {"error": error, "error_description": ERRORS[error], "state": asked["state"]}
        return f"{asked['redirect_uri']}?{urlencode(told)}"

    def grant(self, name, asked):
        code, now = token_hex(), int(time.time())
        token = {"iss": self.issuer, "aud": asked["client_id"], "iat": now, "exp": now + 600}
        self.codes[code] = {**token, "sub": name, "nonce": asked["nonce"], **self.people[name]}
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
