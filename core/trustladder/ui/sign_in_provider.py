"""Reaching the sign-in provider through our proxy and certificates, and asking what its token leaves out."""

import logging
from typing import TYPE_CHECKING, Any

import httpx
from authlib.integrations import starlette_client
from authlib.integrations.starlette_client import StarletteOAuth2App

from trustladder.clients import options_for

if TYPE_CHECKING:
    from trustladder.ui.access import SignIn

_log = logging.getLogger(__name__)


def route_to(issuer: str) -> dict[str, Any]:
    return options_for(httpx.URL(issuer))


def install(sign_in: "SignIn") -> None:
    """Streamlit has no hook for either, but derives its client from Authlib's at the first sign-in.

    The claims are completed then and kept in the cookie: the access token expires long before the sign-in.
    """
    route = route_to(sign_in.oidc_issuer)

    class Client(StarletteOAuth2App):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self.client_kwargs |= route

        async def authorize_access_token(self, request: Any, **kwargs: Any) -> Any:
            token = await super().authorize_access_token(request, **kwargs)
            claims, metadata = token.get("userinfo"), await self.load_server_metadata()
            if claims and sign_in.lacks(claims) and metadata.get("userinfo_endpoint"):
                try:
                    token["userinfo"] = sign_in.completed(claims, await self.userinfo(token=token))
                except Exception as error:  # whoever the token alone lets in does not wait for this
                    if sign_in.person(claims).role is None:
                        raise
                    _log.warning("The provider's userinfo could not be read: %s", type(error).__name__)
            return token

    starlette_client.StarletteOAuth2App = Client  # type: ignore[misc]
