"""A learning platform on loopback. Its launches, tokens, member lists and checks of our messages
are lti1p3platform's. That library has no pages and no dynamic registration, so those are here."""

import json
from contextlib import contextmanager
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.response import generate_next_link
from lti1p3platform.service_connector import NamesRoleProvisioningService

LEARNER = "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"
INSTRUCTOR = "http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
PAGE_SIZE = 3


@cache
def key(name):
    return JWK.generate(kty="RSA", size=2048)


def member(user_id, name, role=LEARNER, **more):
    given, _, family = name.partition(" ")
    return {
        "user_id": user_id,
        "roles": [role],
        "name": name,
        "given_name": given,
        "family_name": family,
        "email": f"{user_id}@private.example",
        "picture": f"https://private.example/{user_id}.png",
        **more,
    }


@contextmanager
def serving(answer, tls=None):
    """Gives the port of a server that calls `answer` with the handler of each request."""
    methods = {"do_GET": answer, "do_POST": answer, "log_message": lambda *args: None}
    with ThreadingHTTPServer(("127.0.0.1", 0), type("H", (BaseHTTPRequestHandler,), methods)) as it:
        it.socket = tls.wrap_socket(it.socket, server_side=True) if tls else it.socket
        Thread(target=it.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield it.server_port
        finally:
            it.shutdown()


def reply(handler, body, headers=(), status=200):
    is_page = isinstance(body, str)
    handler.send_response(status)
    handler.send_header("Content-Type", "text/html" if is_page else "application/json")
    for name, value in dict(headers).items():
        handler.send_header(name, value)
    handler.end_headers()
    handler.wfile.write((body if is_page else json.dumps(body)).encode())


class Signer(Registration):
    def get_kid(self):
        """That of the published key, which is what a forger would claim too."""
        return self.get_jwk(self.get_platform_public_key())["kid"]


class Given(Request):
    def build_metadata(self, request):
        return {"method": "GET", "form_data": {}, **request}


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, **hint):
        self._lti_message_hint = json.dumps(hint)

    def get_redirect(self, url):
        return url


class Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class Members(NamesRoleProvisioningService):
    def get_member_data_page(self, page=1, limit=PAGE_SIZE, **others):
        everyone, end = self.platform_config.members, page * limit
        return {"content": everyone[end - limit : end], "has_next": end < len(everyone)}

    def get_context_by_id(self):
        return Context("course-1", "5B", "Year 5 B")


class Lms(LTI1P3PlatformConfAbstract):
    def init_platform_config(self):
        self.members = [
            member("t1", "Tess Teacher", INSTRUCTOR),
            member("p1", "Ada Tester"),
            member("p2", "Ben Tester", role="Learner"),
            member("p3", "Gone Away", status="Inactive"),
            member("p4", "Zoé Newcomer", lis_person_sourcedid="S-4004"),
        ]
        self.links, self.requests, self.scopes, self.last_launch = [], [], [], None
        self._registration = Signer().set_client_id("client-1").set_deployment_id("1")
        self._registration.set_platform_public_key(key("platform").export_to_pem().decode())

    def get_registration_by_params(self, **params):
        return self._registration

    @contextmanager
    def running(self):
        """As "localhost", so to a browser it is another site than Feelroom at 127.0.0.1."""
        with serving(lambda handler: self._answer(handler)) as port:
            self.url = f"http://localhost:{port}"
            self._registration.set_iss(self.url)
            self._sign_with("platform")
            yield self

    def _sign_with(self, name):
        self._registration.set_platform_private_key(key(name).get_op_key("sign"))

    def details(self, **changes):
        return {
            "issuer": self.url,
            "client_id": self._registration.get_client_id(),
            "deployment_id": "",
            "auth_url": f"{self.url}/auth",
            "token_url": f"{self.url}/token",
            "keyset_url": f"{self.url}/keys",
            **changes,
        }

    def install(self, login, launch):
        self._registration.set_oidc_login_url(login).set_launch_url(launch)
        self._registration.set_deeplink_launch_url(launch)

    def login_url(self, user, **hint):
        login = Login(None, self)
        login.set_lti_message_hint(**hint)
        return login.initiate_login(user)

    def launch(self, query):
        """The form that answers our request to say who this is. Its hint may ask for a fault."""
        hint, user = json.loads(query["lti_message_hint"]), query["login_hint"]
        who = next((each for each in self.members if each["user_id"] == user), member(user, "A B"))
        launch = Launch(Given({"get_data": query}), self)
        launch.set_user_data(user, who["roles"], who["name"], who["email"])
        launch.set_launch_context_claim(hint.get("course", "course-1"), context_title="Year 5 B")
        launch.set_resource_link_claim("link-1")
        launch.set_custom_parameters_claim(self.links[-1]["custom"] if self.links else {})
        launch.set_nrps(f"{self.url}/Members?limit={PAGE_SIZE}")
        launch.set_id_token_expiration(hint.get("seconds", 60))
        launch.set_extra_claims(hint.get("claims", {}))
        if hint.get("pick"):
            launch.set_dl(f"{self.url}/picked")
        self._sign_with(hint.get("key", "platform"))
        self.last_launch = launch.lti_launch()
        self._sign_with("platform")
        return self.last_launch

    def _answer(self, handler):
        address = urlsplit(handler.path)
        query = dict(parse_qsl(address.query))
        body = handler.rfile.read(int(handler.headers.get("Content-Length", 0))).decode()
        self.requests.append(address.path)
        match address.path:
            case "/keys":
                reply(handler, self.get_jwks())
            case "/token":
                self.scopes.append(dict(parse_qsl(body))["scope"])
                reply(handler, self.get_access_token(dict(parse_qsl(body))))
            case "/Members":
                numbers = {name: int(value) for name, value in query.items()}
                request = Given({"get_data": numbers, "headers": handler.headers})
                page = Members(request, self, f"{self.url}/Members").handle_get_members().result
                link = {"Link": generate_next_link(page.pop("next"))} if "next" in page else {}
                reply(handler, page, link)
            case "/auth":
                reply(handler, _posting(self.launch(query)))
            case "/replay":
                reply(handler, _posting(self.last_launch))
            case "/picked":
                self.links += self.validate_deeplinking_resp(dict(parse_qsl(body)))
                reply(handler, f"<h1>Added {escape(self.links[-1]['title'])}</h1>")
            case "/frame":
                reply(handler, _framing(query["src"]))
            case "/configuration":
                reply(handler, self._configuration())
            case "/register" if handler.headers["Authorization"] == "Bearer secret":
                self.tool = tool = json.loads(body)
                self.install(tool["initiate_login_uri"], tool["redirect_uris"][0])
                self._registration.set_tool_key_set_url(tool["jwks_uri"])
                reply(handler, {**tool, "client_id": self._registration.get_client_id()})
            case _:
                reply(handler, {}, status=404)

    def _configuration(self):
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/auth",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "registration_endpoint": f"{self.url}/register",
        }

    def registering(self, url, token="secret"):
        query = {"openid_configuration": f"{self.url}/configuration", "registration_token": token}
        return f"{url}?{urlencode(query)}"

    def framed(self, url):
        return f"{self.url}/frame?{urlencode({'src': url})}"


def _posting(launch):
    fields = "".join(
        f'<input name="{name}" value="{launch[name]}">' for name in ("state", "id_token")
    )
    form = f'<form method="post" action="{launch["launch_url"]}">{fields}</form>'
    return f"{form}<script>document.forms[0].submit()</script>"


def _framing(url):
    listen = "<script>onmessage = (event) => document.title = event.data.subject</script>"
    return f'{listen}<iframe src="{escape(url)}" style="width: 100%; height: 95vh"></iframe>'
