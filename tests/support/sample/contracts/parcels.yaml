openapi: 3.0.3
info: {title: Parcels, version: "1"}
paths:
  /parcels/{id}:
    get:
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer}, examples: {known: {value: 1}}}
      responses:
        "200":
          description: The parcel
          content: &parcel
            application/json:
              schema: {$ref: "#/components/schemas/Parcel"}
              examples: {known: {value: {id: 1, city: Lyon}}}
        "404":
          description: No such parcel
          content: {application/problem+json: {schema: {type: object}}}
  /parcels:
    post:
      requestBody: {content: *parcel}
      responses:
        "201":
          description: Accepted for delivery
          headers: {Location: {schema: {type: string}}}
          content: *parcel
components:
  schemas:
    Parcel:
      allOf:
        - {type: object, required: [id], properties: {id: {type: integer}}}
        - {properties: {city: {type: string}}}
