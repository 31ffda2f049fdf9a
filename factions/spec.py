"""What every part of a fixture file is made of."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from factions.names import did_you_mean

Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]*$")]
Small = Annotated[int, Field(ge=0, le=30)]


class Spec(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def refuse_unknown_keys(cls, data: Any) -> Any:
        if isinstance(data, dict):
            known = {field.alias or name for name, field in cls.model_fields.items()}
            for name in (name for name in data if name not in known):
                raise ValueError(f"'{name}' is not a key here.{did_you_mean(str(name), known)}")
        return data


class ChangeSpec(Spec):
    to: str = ""
    add: dict[str, int] = {}
    set: dict[str, str] = {}
    cost: int = 0
    tags: list[Id] = []
