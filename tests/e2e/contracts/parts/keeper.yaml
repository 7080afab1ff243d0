Keeper:
  type: object
  additionalProperties: false
  required: [id, password, shift]
  properties:
    id: {type: string, format: uuid, readOnly: true}
    password: {type: string, writeOnly: true}
    shift: {$ref: "#/Shift"}
    born: {type: string, format: date, nullable: true}
    seen: {type: string, format: date-time}
    badge:
      oneOf:
        - {type: object, required: [code], properties: {code: {type: string, pattern: "^\\p{Lu}+$"}}}
        - {type: array, items: {type: integer}}
    rank: {type: integer, format: int32}
    photo: {type: string, format: byte}
Shift:
  enum: [day, night, no]
